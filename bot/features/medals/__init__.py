"""Something for everyone to earn: monthly medals, first wins and personal bests."""
