"""Reading a correction: a fix with its player and its change, or a line such as "sorry, 16"."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from scorekeeper.engine import events
from scorekeeper.engine.boxes import UPPER_KEYS, Box, face_of
from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Step
from scorekeeper.engine.remedies import Remedy, that_work
from scorekeeper.engine.scoring import with_call, without_call
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.notation import names
from scorekeeper.notation.boxes import (
    box_off_the_card,
    boxes_fitting,
    closest_box,
    is_whole_spelling,
    read_box,
)
from scorekeeper.notation.dice import read_throw
from scorekeeper.notation.figures import after_keeping, impossible_points, points_meant
from scorekeeper.notation.parts import Parts, split_parts
from scorekeeper.notation.turn_parts import bonus_alone, read_part, require_usual_bonus
from scorekeeper.notation.words import (
    CORRECTIONS,
    EDGE,
    Words,
    is_filler,
    no_breaks,
    plain,
    verb_meant,
)
from scorekeeper.phrases import listed, quoted

DICE, POINTS, TO, PLAYER = "--dice", "--points", "--to", "--player"
CALLED, NOT_CALLED = "--called", "--not-called"
_FLAGS = (DICE, POINTS, TO, CALLED, NOT_CALLED, PLAYER)
_DENIALS = (("not", "called"), ("no", "call"), ("not-called",), ("uncalled",))


class UnnamedFixError(MalformedError):
    """A correction that does not say whose turn it is for."""

    change: Words = ()

    def about(self, change: Words) -> Self:
        self.change = change
        return self


@dataclass
class _Changes:
    """What a fix changes."""

    flags: dict[str, str]
    """As its flags would say it, whether it was typed in flags or in words."""
    said: Parts = field(default_factory=Parts)
    """The words that gave any points or bonus, which can say more than a flag."""


def read_fix(words: Words, game: Game) -> events.Event:
    try:
        seat, rest = names.find_player(words, game.names)
    except MalformedError as nobody:
        is_about_rules = "rules" in map(verb_meant, words)
        cause = "To change the rules, use edit --rules or edit --set." if is_about_rules else nobody
        raise UnnamedFixError(str(cause)).about(words) from None
    opening, changes = _split_flags(no_breaks(rest), game)
    verb = verb_meant(opening[0]) if opening and not changes.flags else ""
    if verb == "call":
        return _read_call(seat, opening[1:], game)
    if verb == "keep":  # a later keep replaces the last
        return read_part("keep", seat, opening[1:], game)
    if TO in changes.flags and _is_only_a_player(changes.flags[TO], game):
        _add(changes, PLAYER, changes.flags.pop(TO))
    box = " ".join(opening)
    if not boxes_fitting(box, game.rules.card):
        box = _take_changes(opening, changes, game)
    if not box:
        return _without_a_box(seat, changes, game)
    if not changes.flags and changes.said.bonus is None:
        raise _what_to_change()
    return _fixed(seat, read_box(box, game.rules.card), changes, game)


def _what_to_change() -> MalformedError:
    return MalformedError(
        "Name the box and what to change: its dice, its points, or to and another box or player. "
        "help fix shows every way."
    )


def _read_call(seat: int, words: Words, game: Game) -> events.FixedCall:
    parts = split_parts(words)
    if parts.has_result or not parts.box:
        raise MalformedError("Name the box that was called, after the word call.")
    return events.FixedCall(seat, read_box(parts.box, game.rules.card))


def _without_a_box(seat: int, changes: _Changes, game: Game) -> events.Mend:
    """A fix to the turn in progress, or to the Yacht bonus of the whole card."""
    said, throws = changes.said, game.players[seat].throws
    figures = changes.flags.get(DICE) or changes.flags.get(POINTS, "")
    if said.bonus is not None and changes.flags.keys() <= {POINTS}:
        if said.bonus and said.bonus_points is None and not figures.isdecimal():
            raise bonus_alone(seat, game)
        return events.FixedBonus(
            seat, int(figures) if figures.isdecimal() else said.bonus_points or 0
        )
    if changes.flags.keys() == {NOT_CALLED}:
        return events.FixedCall(seat, None)
    if len(changes.flags) == 1 and throws and (throw := after_keeping(throws[-1].kept, figures)):
        return events.FixedThrow(seat, throw)
    if changes.flags.keys() == {DICE}:
        return events.FixedThrow(seat, read_throw(figures))
    if len(figures) == 1 and game.players[seat].tie_break_dice:
        raise MalformedError("To mend a tie-break die, undo back to it and enter it again.")
    raise _what_to_change()


def _fixed(seat: int, box: Box, changes: _Changes, game: Game) -> events.Fixed:
    if DICE in changes.flags and POINTS in changes.flags:
        raise MalformedError("Give the right dice or the right points, not both.")
    require_usual_bonus(changes.said, game)
    to = read_box(changes.flags[TO], game.rules.card) if TO in changes.flags else None
    throw = read_throw(changes.flags[DICE]) if DICE in changes.flags else None
    owner = (
        names.read_player(changes.flags[PLAYER].split(), game.names)
        if PLAYER in changes.flags
        else None
    )
    number = _read_number(changes.flags[POINTS]) if POINTS in changes.flags else None
    if number and number.doubled:
        changes.flags[CALLED] = ""
    said = changes.said
    fixed = events.Fixed(
        seat, box, throw, to, _was_called(changes), None, owner, said.bonus, said.as_written
    )
    return _with_points(fixed, number, said, game) if number else fixed


def _read_number(text: str) -> Parts:
    parts = split_parts(text.split())
    if parts.box or not parts.has_number:
        raise MalformedError(f"Points are a number such as 12, not {quoted(text)}.")
    return parts


def _with_points(fixed: events.Fixed, number: Parts, said: Parts, game: Game) -> events.Fixed:
    """The fix with its points, unless the number could also be a count or a doubled figure."""
    box, typed = fixed.to or fixed.box, int(number.figures)
    turn = game.players[fixed.seat].filled.get(fixed.box)
    is_called = bool(turn and turn.called) if fixed.called is None else fixed.called
    readings = [points_meant(number, box, game.rules, is_called)]
    face = face_of(box)
    if said.may_be_count and face and typed <= HAND_SIZE:
        readings.append(typed * face)
    is_doubtful = is_called and said.has_number and not number.doubled
    if is_doubtful and turn and typed == with_call(turn.undoubled, called=True):
        readings.append(without_call(typed, called=True))
    possible = list(dict.fromkeys(paid for paid in readings if paid is not None))
    if not possible:
        raise impossible_points(number, box, game.rules)
    if len(possible) == 1:
        return replace(fixed, points=possible[0])
    scores = {with_call(paid, is_called): replace(fixed, points=paid) for paid in possible}
    raise AmbiguousError(f"That could make {box.name} {listed(scores, 'or')}.").offering(
        Remedy(f"it scores {score}", entry, is_instead=True) for score, entry in scores.items()
    )


def _was_called(changes: _Changes) -> bool | None:
    if CALLED in changes.flags and NOT_CALLED in changes.flags:
        raise MalformedError("A turn was either called or not called; give one of them.")
    if CALLED in changes.flags or NOT_CALLED in changes.flags:
        return CALLED in changes.flags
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
            raise MalformedError("After to comes a box or a player.")
        elif text := _take_result(target, changes):
            _add(changes, PLAYER if _is_player(text, game) else TO, text)
        elif len(target) == 1 and names.name_prefixes(target, game.names):  # the initial a, or i
            _add(changes, PLAYER, target[0])
    return box


def _split_at_to(words: Words, game: Game) -> list[list[str]]:
    """Split the words at each "to" that is no part of a player's name."""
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
        changes.flags[CALLED] = ""
    if parts.has_result or parts.bonus is not None or parts.as_written:
        changes.said = parts
    if parts.come_to is not None:
        raise MalformedError("Give the right dice or the right points, not both.")
    if parts.face_count is not None:
        _add(changes, POINTS, str(parts.face_count * (UPPER_KEYS.index(parts.box) + 1)))
    elif parts.has_number:
        _add(changes, POINTS, parts.figures + ("*" if parts.doubled else ""))
    elif parts.figures:
        _add(changes, DICE, parts.figures)
    return parts.box


def _add(changes: _Changes, flag: str, value: str) -> None:
    if flag in changes.flags:
        raise MalformedError(f"That gives {flag} twice; make one fix at a time.")
    changes.flags[flag] = value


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


def _split_flags(words: Words, game: Game) -> tuple[Words, _Changes]:
    """The words before the first flag, and each flag with the words after it."""
    opening: list[str] = []
    values: dict[str, list[str]] = {}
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
        flag, _, value = typed.casefold().partition("=")
        if flag not in _FLAGS or flag in values:
            raise MalformedError(
                f"fix takes {listed(_FLAGS)}, once each, so {quoted(word)} cannot stand here."
            )
        collecting = values[flag] = value.split()
    for flag, value_words in values.items():
        takes_a_value = flag not in (CALLED, NOT_CALLED)
        if takes_a_value and not value_words:
            raise MalformedError(f"{flag} takes a value after it.")
        if value_words and not takes_a_value:
            raise MalformedError(f"{flag} takes no value after it.")
    return opening, _Changes({flag: " ".join(each) for flag, each in values.items()})


def _with_hyphens(word: str) -> str:
    """The word with two hyphens in place of the dash that a word processor made of them."""
    if word[0] in "–—" and word[1:2].isalpha():
        return f"--{word[1:]}"
    return word


_ABOUT_THE_LAST = ("that", "meant", "mean")


def refuse_a_correction(words: Words, game: Game) -> None:
    """Refuse a line such as "sorry, 16" as a new turn. "oops Ann" is an undo, and passes."""
    if names.whole_name(words, game.names):
        return
    for opening in map(str.split, CORRECTIONS):
        rest = words[len(opening) :]
        if list(map(plain, words[: len(opening)])) != opening or not no_breaks(rest):
            continue
        is_one_player = any(not no_breaks(it.rest) for it in names.name_prefixes(rest, game.names))
        if not (is_one_player and verb_meant(words[0]) == "undo"):
            raise UnnamedFixError(
                "To mend the last line, undo it and enter it again, or use fix and a name."
            ).about(rest)


def fixes_for(change: Words, last: Step) -> list[Remedy]:
    """The fix that would make that change for whoever the last entry was about, if there is one."""
    if not isinstance(last.event, events.TurnEvent):
        return []
    player = last.after.players[last.event.seat]
    words = [word for word in no_breaks(change) if plain(word) not in _ABOUT_THE_LAST]
    while len(words) > 1 and is_filler(words[0]):
        words = words[1:]
    if named := names.whole_name(words, [player.name]):
        words = list(named.rest)
    wordings = [words]
    if last.scorers:
        box = player.turns[-1].box.key
        wordings = [words, [box, *words], [box, "to", *words]]
    elif isinstance(last.event, events.Called):
        wordings = [["call", *words], words]
    elif isinstance(last.event, events.Kept):
        wordings = [["keep", *words], words]
    for wording in wordings:
        with suppress(YachtError):
            fix = read_fix([*player.name.split(), EDGE, *wording], last.after)
            if isinstance(fix, events.Fixed) and fix.to == fix.box:
                fix = replace(fix, to=None)
            what = fix.box.name if isinstance(fix, events.Fixed) else "last entry"
            remedy = Remedy(f"you mean {player.name}'s {what}", fix, is_instead=True)
            if that_work(last.after, [remedy]):
                return [remedy]
    return []
