"""The parts that everything is drawn with. None of them knows the game."""
