"""The commands, by topic. Each is declared once, calls an action and returns a reply."""

from scorekeeper.cli.commands import coaching, entries, files, looking, records, starting, timing

__all__ = ["coaching", "entries", "files", "looking", "records", "starting", "timing"]
