"""Saved games: one TinyDB file each, in one folder."""
