"""The steps of format 0002, by feature."""
