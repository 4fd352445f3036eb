"""Reading a result as people write it: each name, and then its total."""

import re
from collections.abc import Sequence
from itertools import groupby

from scorekeeper.engine.seats import name_key
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.notation.names import read_name, require_printable, with_plain_commas
from scorekeeper.notation.words import require_short
from scorekeeper.phrases import listed, quoted

_NUMBER = r"[-−]?\d+(?:\.\d+)?"
_GAPS = (",", ";", "and", "&", "vs", "vs.")
_MARKS = (":", "=", "-", "–", "points", "pts")
"""These may stand between a name and its total, or after it, and say nothing."""
_HOW = "Give each name and then its total, as in result Mum 212 Dad 187 --date 2026-12-20."


def read_result(arguments: Sequence[str], known: Sequence[str]) -> list[tuple[str, int]]:
    """Each player's name and total. `known` has the names of those who have played before."""
    require_printable("".join(arguments))
    require_short(" ".join(arguments), lists_players=True)
    words = [word for argument in arguments for word in _words_in(argument)]
    known_keys = {name_key(name) for name in known}
    groups = [list(run) for is_gap, run in groupby(words, _is_a_gap) if not is_gap]
    if not groups:
        raise MalformedError(f"A result needs a player. {_HOW}")
    totals = []
    for group in groups:
        pairs = _pairs_in(group, known_keys)
        is_set_apart = len(groups) > 1 and len(pairs) == 1
        totals += [(_name(name, known_keys, is_set_apart), _total(text)) for name, text in pairs]
    return totals


def _words_in(argument: str) -> list[str]:
    """An argument's words. One that was in quotes is a name, unless it is a list of totals."""
    plain = with_plain_commas(argument).strip()
    if " " in plain and not re.search(r"\d[,; ].*\d$", plain):
        return [argument]
    spaced = re.sub(r"[,;:=]", r" \g<0> ", plain)
    return [word for word in spaced.split() if word.casefold() not in _MARKS]


def _is_a_gap(word: str) -> bool:
    return word.casefold() in _GAPS


def _pairs_in(words: list[str], known_keys: set[str]) -> list[tuple[list[str], str]]:
    """The words of each name, and its total. A known name may end in a number: Player 2."""
    pairs = []
    name: list[str] = []
    for at, word in enumerate(words):
        following = "".join(words[at + 1 : at + 2])
        is_known = name_key(" ".join([*name, word])) in known_keys
        if not re.fullmatch(_NUMBER, word) or (is_known and re.fullmatch(_NUMBER, following)):
            name.append(word)
        elif name:
            pairs.append((name, word))
            name = []
        else:
            raise MalformedError(
                f"{quoted(word)} has no name before it. {_HOW} A name with a number needs quotes."
            )
    if name:
        raise MalformedError(f"{quoted(' '.join(name))} has no total. {_HOW}")
    return pairs


def _name(words: list[str], known_keys: set[str], is_set_apart: bool) -> str:
    """One name. Several words may be two players, of whom the first has lost their total."""
    name = " ".join(words)
    has_a_known_word = any(name_key(word) in known_keys for word in words)
    has_a_figure = any(re.search(r"\d", word) for word in words)
    is_one = name_key(name) in known_keys or (is_set_apart and not has_a_known_word | has_a_figure)
    if len(words) > 1 and not is_one:
        raise AmbiguousError(
            f"Only one total follows {listed(map(quoted, words))}. Give each player's total or, "
            f"for one player, put the name in quotes: {quoted(name)}."
        )
    return read_name(name)


def _total(text: str) -> int:
    if "." in text or len(text) > 9:
        raise MalformedError(f"{quoted(text)} is no total that a card can pay. {_HOW}")
    return int(text.replace("−", "-"))
