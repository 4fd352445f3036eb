"""Reading a correction: a player, a filled box or none, and what to change in words or flags."""

from collections.abc import Mapping

from scorekeeper.engine import events
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.game import Game
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.notation import names
from scorekeeper.notation.boxes import (
    box_off_the_card,
    boxes_fitting,
    closest_box,
    is_whole_spelling,
    read_box,
)
from scorekeeper.notation.dice import read_throw
from scorekeeper.notation.flags import CALLED, DICE, NOT_CALLED, PLAYER, POINTS, TO, Flag
from scorekeeper.notation.parts import Parts, read_result, split_parts
from scorekeeper.notation.words import Words, argument_words, no_breaks
from scorekeeper.phrases import listed, quoted

FIX_FLAGS = (DICE, POINTS, TO, CALLED, NOT_CALLED, PLAYER)
_BY_NAME = {flag.name: flag for flag in FIX_FLAGS}
_DENIALS = (("not", "called"), ("no", "call"), ("not-called",), ("uncalled",))
_CALL_WORDS = ("call", "calls")

_Changes = dict[Flag, str]


def read_fix(words: Words, game: Game, given: Mapping[Flag, str] | None = None) -> events.Mend:
    """`given` holds the flags that a shell has already taken out of the words."""
    seat, rest = names.find_player(words, game.names)
    opening, changes = _split_flags(no_breaks(rest), given or {}, game)
    if opening and opening[0].casefold() in _CALL_WORDS and not changes:
        return _read_call(seat, opening[1:], game)
    if TO in changes and _is_only_a_player(changes[TO], game):
        _add(changes, PLAYER, changes.pop(TO))
    box = " ".join(opening)
    if not boxes_fitting(box, game.rules.card):
        box = _take_changes(opening, changes, game)
    if not box and changes.keys() == {DICE}:
        return events.FixedThrow(seat, read_throw(changes[DICE]))
    if not box and changes.keys() == {NOT_CALLED}:
        return events.FixedCall(seat, None)
    if not box or not changes:
        name = game.players[seat].name
        raise MalformedError(
            f"Name the box and what to change, as in fix {name} fours 44442; "
            "help fix shows the other ways."
        )
    return _fixed(seat, read_box(box, game.rules.card), changes, game)


def _read_call(seat: int, words: Words, game: Game) -> events.FixedCall:
    parts = split_parts(words)
    if parts.figures or not parts.box:
        name = game.players[seat].name
        raise MalformedError(f"Name the box that was called, as in fix {name} call fives.")
    return events.FixedCall(seat, read_box(parts.box, game.rules.card))


def _fixed(seat: int, box: Box, changes: _Changes, game: Game) -> events.Fixed:
    if DICE in changes and POINTS in changes:
        raise MalformedError("Give the right dice or the right points, not both.")
    to = read_box(changes[TO], game.rules.card) if TO in changes else None
    points, owner = None, None
    if POINTS in changes:
        number = _read_number(changes[POINTS])
        _, points = read_result(number, to or box, game.rules)
        if number.doubled:
            changes = {**changes, CALLED: ""}
    if PLAYER in changes:
        owner = names.read_player(changes[PLAYER].split(), game.names)
    throw = read_throw(changes[DICE]) if DICE in changes else None
    return events.Fixed(seat, box, throw, to, _was_called(changes), points, owner)


def _read_number(text: str) -> Parts:
    parts = split_parts(text.split())
    if parts.box or not parts.has_number:
        raise MalformedError(f"Points are a number such as 12, not {quoted(text)}.")
    return parts


def _was_called(changes: Mapping[Flag, str]) -> bool | None:
    if CALLED in changes and NOT_CALLED in changes:
        raise MalformedError("A turn was either called or not called; give one of them.")
    if CALLED in changes or NOT_CALLED in changes:
        return CALLED in changes
    return None


def _take_changes(words: Words, changes: _Changes, game: Game) -> str:
    """Add what the words change to `changes`, as if flags had said it, and give their box."""
    before, *targets = _split_at_to(words, game)
    box = _take_result(before, changes)
    for target in targets:
        if player := names.whole_name(target, game.names):
            _add(changes, PLAYER, game.players[player.seat].name)
            if _take_result(player.rest, changes):
                raise MalformedError(f"{quoted(' '.join(target))} is not one player or one box.")
        elif not target:
            raise MalformedError("After to comes a box or a player, as in to choice.")
        elif text := _take_result(target, changes):
            _add(changes, PLAYER if _is_player(text, game) else TO, text)
    return box


def _split_at_to(words: Words, game: Game) -> list[list[str]]:
    """A "to" within a player's name splits nothing."""
    pieces: list[list[str]] = [[]]
    while words:
        word, *words = words
        if word.casefold() != "to":
            pieces[-1].append(word)
        elif player := names.whole_name(words, game.names):
            pieces.append(list(words[: len(words) - len(player.rest)]))
            words = player.rest
        else:
            pieces.append([])
    return pieces


def _take_result(words: Words, changes: _Changes) -> str:
    """Add any dice, points and call among the words to `changes`, and give the other words."""
    lower = [word.casefold() for word in words]
    for denial in _DENIALS:
        for start in range(len(words)):
            if tuple(lower[start : start + len(denial)]) == denial:
                _add(changes, NOT_CALLED, "")
                return _take_result([*words[:start], *words[start + len(denial) :]], changes)
    parts = split_parts(words)
    if parts.called:
        changes[CALLED] = ""
    if parts.has_number:
        _add(changes, POINTS, parts.figures + ("*" if parts.doubled else ""))
    elif parts.figures:
        _add(changes, DICE, parts.figures)
    return parts.box


def _add(changes: _Changes, flag: Flag, value: str) -> None:
    if flag in changes:
        raise MalformedError(f"That gives {flag.name} twice; make one fix at a time.")
    changes[flag] = value


def _is_player(text: str, game: Game) -> bool:
    """Whether what follows "to" is the start of a name, rather than a box."""
    card = game.rules.card
    seats = [each.seat for each in names.name_prefixes(text.split(), game.names) if not each.rest]
    boxes = boxes_fitting(text, card)
    if seats and boxes and not is_whole_spelling(text, card):
        both = listed([*game.names_of(seats), *(box.name for box in boxes)], "or")
        raise AmbiguousError(f"{quoted(text)} could be {both}; type more of it.")
    is_like_a_box = closest_box(text, card) or box_off_the_card(text, card)
    if not seats and not boxes and not is_like_a_box:
        raise MalformedError(
            f"{quoted(text)} is neither a box nor a player; "
            f"name a box such as choice, or {names.some_names(game.names)}."
        )
    return bool(seats) and not boxes


def _is_only_a_player(text: str, game: Game) -> bool:
    return not boxes_fitting(text, game.rules.card) and _is_player(text, game)


def _split_flags(words: Words, given: Mapping[Flag, str], game: Game) -> tuple[Words, _Changes]:
    """The words before the first flag, and each flag with the words after it."""
    opening: list[str] = []
    values = {flag: no_breaks(argument_words([value])) for flag, value in given.items()}
    collecting = opening
    name_ends_at = 0  # the words of a name may look like flags
    for at, word in enumerate(words):
        typed = _with_hyphens(word)
        if collecting is values.get(PLAYER) and not collecting:
            player = names.whole_name(words[at:], game.names)
            name_ends_at = len(words) - len(player.rest) if player else at + 1
        if at < name_ends_at or not typed.startswith("--"):
            collecting.append(word)
            continue
        name, _, value = typed.casefold().partition("=")
        flag = _BY_NAME.get(name)
        if flag is None or flag in values:
            raise MalformedError(
                f"fix takes {listed(_BY_NAME)}, once each, so {quoted(word)} cannot stand here."
            )
        collecting = values[flag] = value.split()
    for flag, value_words in values.items():
        if flag.value and not value_words:
            raise MalformedError(f"{flag.name} takes a value after it.")
        if value_words and not flag.value:
            raise MalformedError(f"{flag.name} takes no value after it.")
    return opening, {flag: " ".join(each) for flag, each in values.items()}


def _with_hyphens(word: str) -> str:
    """Word processors turn two hyphens into a dash."""
    if word[0] in "–—" and word[1:2].isalpha():
        return f"--{word[1:]}"
    return word
