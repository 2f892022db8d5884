"""Duels and races, and the ratings that they earn."""
