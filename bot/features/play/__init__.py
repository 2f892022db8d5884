"""Dealing a game and playing it on its board, alone or at a table."""
