"""What brings members back: the champion's role, the ping role and streak reminders."""
