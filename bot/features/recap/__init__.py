"""Yesterday's daily: how a server did, and what there is to learn from it."""
