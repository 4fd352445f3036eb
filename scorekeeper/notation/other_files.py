"""Telling what a file is, when it was given as a transcript and is not one."""

import re

from scorekeeper.engine.rules import SETTING_KEYS

_EXPORT_AGAIN = "A transcript can be read back: yacht export -o game.txt writes one."


def other_kind_of_file(lines: list[str]) -> str:
    """What the file looks like, and what to do about it; empty if it is nothing known."""
    if not lines:
        return ""
    first = lines[0]
    if first.startswith("{\\rtf"):
        return "rich text (RTF), not a transcript; save it as plain text."
    if re.match(r"\{|\[\s*([\]{]|$)", first):
        return (
            f"JSON, not a transcript. A JSON export holds standings, not entries. {_EXPORT_AGAIN}"
        )
    if first.startswith("<"):
        return f"HTML, not a transcript. {_EXPORT_AGAIN}"
    if all(line.partition("=")[0].strip() in ("name", "base", *SETTING_KEYS) for line in lines):
        return "a rules file, not a transcript; start a game with it by giving it to --rules."
    if all(len(re.findall("[,;\t]", line)) >= 2 for line in lines[-3:]) and ":" not in first:
        return "a CSV, but names no boxes; label its rows or columns Ones, Twos and so on."
    return ""
