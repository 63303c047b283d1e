"""The course's pictures. Each function takes arrays and returns a matplotlib Figure."""

__all__: list[str] = []
