"""Cards, deals, rules and move notation. Standard library only."""
