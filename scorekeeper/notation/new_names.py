"""New players: lists of their names, and names that may not be what was meant."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from scorekeeper.engine.events import Joined
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry
from scorekeeper.engine.seats import name_key, seat_of
from scorekeeper.errors import Offer, ambiguous
from scorekeeper.languages.files import foreign_languages
from scorekeeper.notation.names import (
    IN_QUOTES,
    OTHER_COMMAS,
    QUOTED_NAME,
    may_be_part_of,
    read_name,
    require_printable,
)
from scorekeeper.phrases import closest, listed, quoted
from scorekeeper.reasons import Reason

_COMMAS = f",;\t{OTHER_COMMAS}"
_ANDS = ("and", "&", "+", "＆")
_VERSUS = ("vs", "vs.", "versus", "against")

_FIRST_OF_EAST_ASIA = "\u1100"

_LISTED_NAME = rf" *{QUOTED_NAME} *(?![^{_COMMAS}])|[^{_COMMAS}]+"
_PHRASE = rf"{IN_QUOTES}(?![^\s{_COMMAS}])"
_SPOKEN_WORD = rf"{_PHRASE}|[{_COMMAS}]|[^\s{_COMMAS}]+"


def has_commas(text: str) -> bool:
    return not set(text).isdisjoint(_COMMAS)


def read_names(text: str) -> list[str]:
    """Names with commas, semicolons or tabs between them."""
    return [read_name(found[0]) for found in re.finditer(_LISTED_NAME, text) if found[0].strip()]


def read_spoken_names(text: str, command: str = "") -> list[str]:
    """Names parted by commas or "and" or, with neither, by spaces. Quotes hold one together."""
    words = _with_english_ands([found[0] for found in re.finditer(_SPOKEN_WORD, text)])
    groups = _groups(_with_ands_for_versus(words, command))
    _refuse_a_joined_and(text)
    if has_commas(text):
        return [_spoken_name(" ".join(group)) for group in groups]
    for group in groups:
        if len(groups) > 1 and sum(not re.fullmatch(_PHRASE, word) for word in group) > 1:
            raise ambiguous("one_player_or_more", words=" ".join(group))
    return [_spoken_name(word) for group in groups for word in group]


def _groups(words: Iterable[str]) -> list[list[str]]:
    return [list(group) for is_gap, group in groupby(words, _is_gap) if not is_gap]


def _with_ands_for_versus(words: Sequence[str], command: str) -> list[str]:
    """The words with "and" for each "vs". Teams are refused, and offered after the command."""
    marks = [at for at in range(1, len(words) - 1) if _is_versus(words, at)]
    sides = [_groups(words[start + 1 : end]) for start, end in pairwise([-1, *marks, len(words)])]
    if marks and any(sum(map(len, side)) > 1 for side in sides):
        teams = [" and ".join(_spoken_name(" ".join(name)) for name in side) for side in sides]
        line = command + ", ".join(f'"{read_name(team)}"' for team in teams if team)
        refusal = ambiguous("teams_need_quotes", word=words[marks[0]])
        refusal.offers = (Offer(line, Reason("if_a_card_a_side")),)
        raise refusal
    return ["and" if at in marks else word for at, word in enumerate(words)]


def _is_versus(words: Sequence[str], at: int) -> bool:
    """Whether that word is "vs" or the like. A "v" is, unless it may be an initial."""
    before, word, after = words[at - 1 : at + 2]
    if word.casefold() not in ("v", "v.") or any(len(w) < 2 or _is_gap(w) for w in (before, after)):
        return word.casefold() in _VERSUS
    return word.islower() or sum(each.casefold() in _ANDS for each in words) > 1


def _with_english_ands(words: Sequence[str]) -> list[str]:
    """The words of a list, with "and" for another language's wherever that parts two names."""
    inner = range(1, len(words) - 1)
    return [
        "and" if at in inner and _is_a_foreign_and(word) and _parts_two_names(words, at) else word
        for at, word in enumerate(words)
    ]


def _is_a_foreign_and(word: str) -> bool:
    """Whether it is one. With a capital it is a name or an initial, and no file is read."""
    if word != word.lower() or _is_gap(word):
        return False
    return any(word in language.ands for language in foreign_languages())


def _parts_two_names(words: Sequence[str], at: int) -> bool:
    """Whether that "and" does. One of a single letter may be an initial, or part of a surname."""
    if len(words[at]) > 1:
        return True
    commas = [place for place, word in enumerate(words) if word in _COMMAS]
    if not commas:
        return not (words[at - 1].islower() or words[at + 1].islower())  # as in d e f
    if at < commas[-1]:  # only the last two names have "and" between them
        return False
    ending = words[commas[-1] + 1 :]
    if len(ending) > 3:  # as in José Ortega y Gasset
        raise ambiguous("one_player_or_two", words=" ".join(ending))
    return True


def _refuse_a_joined_and(text: str) -> None:
    """Refuse 小红和小刚 at the end of a list. Its "and" has no space, and is part of names too."""
    ending = re.split(f"[{_COMMAS}]", text)[-1].strip()
    if max(ending, default="") < _FIRST_OF_EAST_ASIA or re.search(f"{IN_QUOTES}$", ending):
        return
    for word in (word for language in foreign_languages() for word in language.ands):
        joined = re.search(rf"\b\w{{2,}}{re.escape(word)}\w{{2,}}", ending)
        if joined and not word.isascii():
            raise ambiguous("one_player_or_two", words=joined[0])


def _is_gap(word: str) -> bool:
    return word in _COMMAS or word.casefold() in _ANDS


def _spoken_name(text: str) -> str:
    return read_name(text[1:-1] if re.fullmatch(_PHRASE, text) else text)


def read_name_arguments(arguments: Sequence[str]) -> list[str]:
    """A command's arguments: one name each, unless commas or "and" stand between the names."""
    if any(_has_a_parting_comma(argument) for argument in arguments):
        require_printable("".join(arguments))
        return read_spoken_names(" ".join(map(_held_together, arguments)), "new ")
    _refuse_a_joined_and(" ".join(arguments))
    last = len(arguments) - 1
    return [
        read_name(name)
        for at, name in enumerate(_with_ands_for_versus(_with_english_ands(arguments), "new "))
        if at in (0, last) or name.casefold() not in _ANDS
    ]


def _has_a_parting_comma(argument: str) -> bool:
    return has_commas(argument) and not re.fullmatch(QUOTED_NAME, argument)


def _held_together(argument: str) -> str:
    """Put back the quotes that a shell has taken from a name such as "Lily and Sam"."""
    name = argument.rstrip(_COMMAS)
    if (may_be_two(name) or re.search(r"(?i) v\.? ", name)) and not has_commas(name):
        return f'"{name}"{argument[len(name) :]}'
    return argument


def may_be_two(name: str) -> bool:
    links = (*_ANDS, *_VERSUS)
    return any(word.casefold() in links or _is_a_foreign_and(word) for word in name.split()[1:-1])


def leavers_meant(entry: Entry, game: Game) -> list[str]:
    """The leavers whose name a newcomer's shortens, extends or mistypes."""
    if not isinstance(entry, Joined) or seat_of(game, entry.name) is not None:
        return []
    typed = name_key(entry.name)
    leavers = {name_key(player.name): player.name for player in game.players if player.left}
    return [
        name
        for key, name in leavers.items()
        if may_be_part_of(entry.name, name) or typed.startswith(key) or closest(typed, [key])
    ]


def doubt_about_entry(entry: Entry, game: Game) -> str:
    """A note on an entry that was made in that game; empty if there is no doubt."""
    if not isinstance(entry, Joined) or seat_of(game, entry.name) is not None:
        return ""
    if leavers := leavers_meant(entry, game):
        return (
            f"{quoted(entry.name)} is seated as a new player. If {listed(leavers, 'or')} is coming "
            f"back instead, undo this, and use the whole name: join {leavers[0]}."
        )
    if may_be_two(entry.name):
        return f"{quoted(entry.name)} is seated as one player. For two, undo this, and join each."
    return ""


def doubts_about_players(game: Game) -> list[str]:
    return [
        f"{quoted(name)} is seated as one player. For two, put a comma between them."
        for name in game.names
        if may_be_two(name)
    ]
