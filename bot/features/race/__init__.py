"""Duels, races and tournaments, and the ratings that they earn."""
