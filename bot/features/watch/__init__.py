"""Live boards of other people's games, and their spectators' suggestions."""
