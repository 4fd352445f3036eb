"""Saying why games are refused: each cause once, with its count, its places and its remedy."""

import re
from collections import defaultdict

from scorekeeper.files.incoming import Fault, Place, Refused
from scorekeeper.phrases import first_of, quoted

_MOST_SAID_SINGLY = 3
_WORDS_OF_A_CAUSE = 4


def explained(refused: list[Refused], most_places: int) -> list[str]:
    """For each cause, its first fault in full, and then where else it is found."""
    advice_on = {fault.text: each.advice for each in refused for fault in each.faults}
    faults = list({fault.text: fault for each in refused for fault in each.faults}.values())
    by_cause: defaultdict[str, list[Fault]] = defaultdict(list)
    for fault in faults:
        by_cause[fault.text if len(faults) <= _MOST_SAID_SINGLY else _cause_of(fault)].append(fault)
    lines = []
    for first, *others in by_cause.values():
        lines.append(first.text)
        if places := list(dict.fromkeys(it.place for it in others if it.place != first.place)):
            some = first_of(_in_short(places, first.place), most_places)
            lines.append(f"  That cause is in {1 + len(places):,} places; also in {some}.")
    return [*lines, *dict.fromkeys(filter(None, advice_on.values()))]


def _cause_of(fault: Fault) -> str:
    """The words that a fault shares with others of its cause, unlike its names and figures."""
    sentence = re.sub(r'"[^"]*"|^ \(.*?\):|\S+\'s', "", fault.text.removeprefix(str(fault.place)))
    words = [word for word in re.findall(r"\w+", sentence) if word.islower() and word.isalpha()]
    return " ".join(words[:_WORDS_OF_A_CAUSE])


def _in_short(places: list[Place], before: Place) -> list[str]:
    """Each place, without its file if that is the file of the one before."""
    texts, last_file = [], before.file
    for file, worksheet, cell in places:
        parts = [] if file == last_file else [file]
        if worksheet:
            parts.append(f"worksheet {quoted(worksheet)} {cell}".rstrip())
        elif cell:
            parts.append(f"cell {cell}")
        texts.append(" ".join(parts) or file)
        last_file = file
    return texts
