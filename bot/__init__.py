"""Penguin: solitaire in Discord."""
