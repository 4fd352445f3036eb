"""One game in play, with no terminal in it. Every front end goes through `table.Table`."""
