"""Pictures of progress, of a review and of a record."""
