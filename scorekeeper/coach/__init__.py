"""Exact odds, best play and reviews. The only part that uses NumPy."""
