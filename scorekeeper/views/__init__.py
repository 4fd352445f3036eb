"""Values as lines of Rich text. Nothing here prints."""
