"""The commands and the prompt: thin doors to the table. No rule lives here."""
