"""The picture of a position, and the guide that annotates it."""
