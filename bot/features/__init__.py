"""One folder for each thing that a member does."""
