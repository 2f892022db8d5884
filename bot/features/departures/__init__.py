"""Keeping those who have left a server out of its standings."""
