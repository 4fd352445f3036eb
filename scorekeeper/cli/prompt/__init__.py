"""What stays open while a game goes on: the prompt in its three forms, and the second screen."""
