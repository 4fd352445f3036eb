"""Replies as Rich text. Nothing here prints."""
