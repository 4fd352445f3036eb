"""One game in play, with no terminal in it. Front ends start from `Table`, in `table.py`."""
