"""Best play for the average score: the table of what each position is worth, and moves by it."""
