"""What a server's managers can do about results that they doubt."""
