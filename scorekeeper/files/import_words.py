"""What an import and a replay both say: which games are refused, and which rules were used."""

from collections.abc import Iterable

from scorekeeper.files.incoming import Place, Refused
from scorekeeper.phrases import counted, first_of, listed, quoted

_MOST_EXPLAINED = 20
_MOST_LINES_A_GAME, _MOST_LINES_AMONG_MANY = 10, 3
_MOST_NAMED = 200


def about_fitted_rules(file: str, names: Iterable[str]) -> str:
    return f"{file} names no rules, and was read under those that fit it: {listed(names)}."


def explained(refused: list[Refused], most: int = _MOST_EXPLAINED) -> list[str]:
    """The causes for the first games, the places of the rest, and any advice. Each is said once."""
    by_cause = list({each.cause: each for each in refused}.values())
    most_lines = _MOST_LINES_A_GAME if len(by_cause) <= 3 else _MOST_LINES_AMONG_MANY
    lines = [line for each in by_cause[:most] for line in _causes(each, most_lines)]
    if rest := by_cause[most:]:
        places = _in_short([each.place for each in rest])
        lines.append(f"Also refused: {first_of(places, _MOST_NAMED)}.")
    lines += [each.advice for each in refused if each.advice]
    return list(dict.fromkeys(lines))


def _causes(refused: Refused, most: int) -> list[str]:
    """A game's first few faults. A whole file's cause is never cut, since it is one message."""
    if not (refused.place.worksheet or refused.place.cell):
        return [refused.cause]
    lines = refused.cause.split("\n")
    shown, rest = lines[:most], lines[most:]
    if rest:
        shown[-1] += f" That game has {counted(len(rest), 'more fault')}."
    return shown


def _in_short(places: list[Place]) -> list[str]:
    """Each place, without its file if that is the file of the one before."""
    texts, last_file = [], None
    for file, worksheet, cell in places:
        parts = [] if file == last_file else [file]
        if worksheet:
            parts.append(f"worksheet {quoted(worksheet)} {cell}".rstrip())
        elif cell:
            parts.append(f"cell {cell}")
        texts.append(", ".join(parts) or file)
        last_file = file
    return texts
