"""The steps of format 0003, by feature."""
