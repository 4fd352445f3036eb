"""What stays open while a game goes on: the prompt, the second screen and the clock."""
