"""What all features share: a saved game and its mode, turns, events and the search pool."""
