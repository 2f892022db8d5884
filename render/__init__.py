"""Pictures and text boards: a frozen description in, bytes or text out."""
