"""What the bot does, in plain ids and dataclasses."""
