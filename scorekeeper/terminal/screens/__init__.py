"""Whole windows: the table, the television and the finish. `window.py` is the way in."""
