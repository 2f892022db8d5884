"""The ways in which a member can be reminded of the daily."""
