"""What a line means when it is typed while another is open. Nothing is changed here."""

import re
from difflib import SequenceMatcher
from enum import Enum, auto
from string import ascii_lowercase
from typing import NamedTuple

from scorekeeper.cli.prompt.open_lines import Held, OpenLine, entry_in, is_a_box_alone, is_accepted
from scorekeeper.cli.prompt.replays import endings_in, ends_the_turn, moving_the_throws
from scorekeeper.cli.prompt.retyping import adds_to, is_retyped, may_be_a_throw
from scorekeeper.cli.prompt.slips import holds_an_entry, player_named
from scorekeeper.cli.prompt.typed_commands import TypedCommand, typed_command
from scorekeeper.engine import events
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.game import Game, would_pay
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.order import who_is_up
from scorekeeper.errors import YachtError, malformed
from scorekeeper.notation.boxes import boxes_named
from scorekeeper.notation.names import whole_name
from scorekeeper.notation.refusals import Advice
from scorekeeper.notation.words import line_words, without_comment
from scorekeeper.phrases import one_slip_from

_MayClearTheWay = events.Mend | events.Joined | events.Reseated | Travel

_FOLLOWED_BY_THEIR_LIKE = ("line_keep_unknown", "line_not_the_new_dice", "line_whose")
_LEAST_LIKENESS = 0.6


class Act(Enum):
    MEND = auto()
    """It takes the open line's place, even if it is refused too."""
    MEND_OR_WAIT = auto()
    """It is the mend if it is accepted. Otherwise it is probably the next line."""
    CLEAR_THE_WAY = auto()
    """It goes in first, and then the open line is tried again."""
    END_THE_TURN = auto()
    """It is a box that was left out. The throws since then are entered again after it."""
    ASK_WHICH_THROW = auto()
    """It is such a box, and it matters which throw ended the turn."""
    MOVE_THE_THROWS = auto()
    """It is the box of another player, whose throws were taken for the caller's."""
    WAIT = auto()
    DROP_OPEN = auto()
    DROP_LAST = auto()
    DOUBT_LAST = auto()
    """It is an oops that may be for the last waiting line, or for the talk after that."""
    RUN = auto()
    RUN_INSTEAD = auto()
    """It is the command that the open line was meant to be."""
    CHATTER = auto()


class Move(NamedTuple):
    act: Act
    line: str
    """Without the word mend, or the offer that was chosen by its letter."""
    lines_dropped: int = 1


def command_in(line: str, game: Game) -> TypedCommand | None:
    """The line's command, unless that takes no words and was given what looks like a turn."""
    typed = typed_command(line, game)
    if typed is None or typed.command.usage or any(it.startswith("-") for it in typed.arguments):
        return typed
    rest = " ".join(typed.arguments)
    return None if re.search(r"\d|\*|called", rest) and holds_an_entry(rest, game) else typed


def move_for(line: str, is_edit: bool, held: Held, opened: OpenLine, game: Game) -> Move:
    """What to do with the line. Raises if it is a command that cannot be read."""
    if not whole_name(line_words(line), game.names):
        match [word.casefold() for word in without_comment(line).split()]:
            case ["drop"]:
                return Move(Act.DROP_OPEN, line)
            case ["drop", "all"]:
                return Move(Act.DROP_LAST, line, 1 + len(held.waiting))
            case ["mend"] | ["offer"]:
                line, is_edit = _offer_lettered("a", opened), True
            case ["offer", letter]:
                line, is_edit = _offer_lettered(letter, opened), True
            case ["mend", *_]:
                line, is_edit = without_comment(line).split(maxsplit=1)[1].strip(), True
    may_mend = is_edit or held.may_be_retyped
    if command_in(line, game):
        is_alike = len(line.split()) == len(opened.text.split())
        is_meant = may_mend and is_alike and is_retyped(opened.text, line, game)
        return Move(Act.RUN_INSTEAD if is_meant else Act.RUN, line)
    entry = entry_in(line, opened.line.seen.game)
    if isinstance(entry, Travel) and entry.verb == "undo":
        may_be_meant = is_edit or not held.waiting
        if may_be_meant and one_slip_from(opened.text.casefold(), [line.casefold()]):
            return Move(Act.MEND, line)  # as after "opps"
        if not held.waiting and opened.refusal.reason.code == "line_correction":
            return Move(Act.WAIT, line)  # after "sorry, 12" it may be meant for the saved line
        if held.ends_in_talk and held.waiting and not held.waiting[-1].period and entry.steps == 1:
            return Move(Act.DOUBT_LAST, line)
        return Move(Act.DROP_LAST, line, entry.steps)
    if entry is None and not holds_an_entry(line, game, is_behind=True):
        return Move(Act.CHATTER, line)
    if _has_only_a_box(line, entry, game) and not is_edit and may_be_a_throw(opened.text, game):
        return Move(Act.WAIT, line)  # it is the next line, and would score the dice before
    if is_edit and not _offer_taken(line, entry, opened) and (endings := endings_in(entry, opened)):
        # Points that the last throw pays are read as its box alone.
        if len(endings) > 1 or (_has_only_a_box(line, entry, game) and re.search(r"\d\b", line)):
            return Move(Act.ASK_WHICH_THROW, line)
        return Move(Act.END_THE_TURN, endings[0].line)
    if may_mend and ends_the_turn(line, is_edit, opened):
        return Move(Act.END_THE_TURN, line)
    if may_mend and moving_the_throws(entry, opened):
        return Move(Act.MOVE_THE_THROWS, line)
    if may_mend and (offer := _offer_taken(line, entry, opened)):
        return Move(Act.MEND if offer.is_instead else Act.CLEAR_THE_WAY, line)
    if isinstance(entry, events.TakenBack):
        return Move(Act.DROP_LAST if _last_is_for(entry.seat, held, opened) else Act.WAIT, line)
    if (may_mend or isinstance(entry, Travel)) and _clears_the_way(entry, opened):
        return Move(Act.CLEAR_THE_WAY, line)
    if is_edit:
        return Move(Act.MEND, line)
    if may_mend and (line == opened.text or is_retyped(opened.text, line, game)):
        # A line that can be read may be right, and refused only for what came before it.
        may_be_right = line != opened.text and entry_in(opened.text, game) is not None
        may_be_next = opened.refusal.reason.code in _FOLLOWED_BY_THEIR_LIKE
        if may_be_right or may_be_next or adds_to(opened.text, line):
            return Move(Act.MEND_OR_WAIT, line)
        return Move(Act.MEND, line)
    return Move(Act.WAIT, line)


def may_replace(line: str, held: Held, game: Game) -> bool:
    """Whether a line that was typed after erasing the open one may go ahead of those that wait."""
    opened = held.open
    if opened is None or not held.waiting:
        return True
    if held.waiting[-1].replaces_an_erased_line and line == held.waiting[-1].text:
        return True
    entry = entry_in(line, opened.line.seen.game)
    has_its_dice = isinstance(entry, events.Scored) and entry.throw is not None
    if _offer_taken(line, entry, opened) or (has_its_dice and ends_the_turn(line, True, opened)):
        return True
    shared = set(opened.text.split()) & set(line.split())
    if any(boxes_named(word, game.rules.card)[0] for word in shared):
        return True
    if line.isdecimal() and line in shared:  # only a stray word has been taken out
        return True
    if _is_the_box_that_is_due(entry, held, opened):
        return True
    likeness = SequenceMatcher(None, opened.text.casefold(), line.casefold()).ratio()
    return likeness >= _LEAST_LIKENESS or is_retyped(opened.text, line, game)


def _is_the_box_that_is_due(entry: Entry | None, held: Held, opened: OpenLine) -> bool:
    """Whether one word came between dice and a new turn, and the entry is a box that pays."""
    game = opened.line.seen.game
    if not isinstance(entry, events.Scored) or entry.throw:
        return False
    player = game.players[entry.seat]
    box = entry.box or player.call
    pays = box is not None and bool(would_pay(player, game.rules).get(box))
    begins_a_turn = not held.waiting[0].may_be_a_box or held.waiting[0].is_a_call
    return pays and opened.text.isalpha() and begins_a_turn


def _has_only_a_box(line: str, entry: Entry | None, game: Game) -> bool:
    if entry is None:
        return bool(boxes_named(line, game.rules.card)[0])
    return is_a_box_alone(entry)


def _offer_lettered(letter: str, opened: OpenLine) -> str:
    """The line of that offer. Offers have letters, since a number could be a die."""
    for its_letter, offer in zip(ascii_lowercase, opened.refusal.advice, strict=False):
        if its_letter == letter:
            return offer.line
    raise malformed("prompt_no_such_offer")


def _offer_taken(line: str, entry: Entry | None, opened: OpenLine) -> Advice | None:
    """The offer that the line is, in any words. Another player's zero in that box is none."""
    game = opened.line.seen.game
    for offer in opened.refusal.advice:
        if line == offer.line or entry == offer.entry:
            return offer
        if isinstance(entry, events.Scored | events.Fixed) and type(offer.entry) is type(entry):
            is_alike = all(
                getattr(offer.entry, it) == getattr(entry, it) for it in ("throw", "points")
            )
            if is_alike and outcome_of(game, entry) == outcome_of(game, offer.entry):
                return offer
    return None


def _clears_the_way(entry: Entry | None, opened: OpenLine) -> bool:
    if not isinstance(entry, _MayClearTheWay):
        return False
    trial = opened.line.seen.copy()
    try:
        trial.enter(entry)
    except YachtError:
        return False
    return is_accepted(opened.text, trial) and not is_accepted(opened.text, opened.line.seen)


def _last_is_for(seat: int, held: Held, opened: OpenLine) -> bool:
    """Whether the last held line is surely that player's, and no taking back of its own."""
    game, last = opened.line.seen.game, held.waiting[-1] if held.waiting else opened.line
    if last.period or isinstance(entry_in(last.text, game), events.TakenBack):
        return False
    named = player_named(last.text, game)
    if named is None and not held.waiting and opened.refusal.reason.code != "line_unknown_word":
        return seat == who_is_up(game)
    return seat == named
