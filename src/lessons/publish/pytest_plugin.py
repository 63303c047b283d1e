"""`pytest --lessons`."""
