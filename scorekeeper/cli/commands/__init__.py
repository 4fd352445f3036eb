"""The Typer commands, by topic. Each calls one action and shows its reply."""
