"""GIFs: a win, and a whole game."""
