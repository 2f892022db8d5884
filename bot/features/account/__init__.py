"""A member's own settings, records and stored data."""
