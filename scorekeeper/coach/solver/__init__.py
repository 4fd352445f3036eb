"""Best play for the average score: the table of what each position is worth, and moves by it."""

from scorekeeper.coach.solver.induction import solve

__all__ = ["solve"]
