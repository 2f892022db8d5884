"""Cards, moves, refusals and pictures in words, for chat and the command line alike."""
