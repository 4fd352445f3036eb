"""What an import and a replay both say: which games are refused, and which rules were used."""

from collections.abc import Iterable

from scorekeeper.files.incoming import Refused
from scorekeeper.phrases import counted, first_of, listed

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
        lines.append(f"Also refused: {first_of(_in_short(rest), _MOST_NAMED)}.")
    lines += [each.advice for each in refused if each.advice]
    return list(dict.fromkeys(lines))


def _causes(refused: Refused, most: int) -> list[str]:
    """That of a whole file stays in one piece, since only its first line has the place."""
    if refused.place == refused.file:
        return [refused.cause]
    lines = refused.cause.split("\n")
    if len(lines) > most:
        lines[most - 1 :] = [
            f"{lines[most - 1]} That game has {counted(len(lines) - most, 'more fault')}."
        ]
    return lines


def _in_short(refused: list[Refused]) -> list[str]:
    """Each place, without its file if that is the file of the one before."""
    places, last_file = [], None
    for each in refused:
        within = each.place.removeprefix(f"{each.file}, ") if each.file == last_file else each.place
        places.append(within.replace('", cell ', '" '))
        last_file = each.file
    return places
