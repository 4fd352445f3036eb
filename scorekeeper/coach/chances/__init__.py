"""Chances of winning or of reaching a total, and best play for either, built on the solver."""
