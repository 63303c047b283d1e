"""The code behind Pebbles and Weights. Import from the modules, such as `lessons.descent`."""
