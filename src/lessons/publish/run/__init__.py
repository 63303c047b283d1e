"""The half of the engine that lives in the processes where pages run."""
