"""What is known across games: selections, evenings, people, statistics and tallies."""
