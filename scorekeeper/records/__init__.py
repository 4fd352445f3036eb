"""What is known across games: the list of them, and statistics."""
