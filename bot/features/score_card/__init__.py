"""A casual win, posted as a card that asks a channel to beat it."""
