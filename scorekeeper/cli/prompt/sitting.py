"""One sitting at the prompt, where a refused line holds its place and no entry overtakes it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from scorekeeper.cli.output import complaint
from scorekeeper.cli.prompt.bare_sitting import QUESTION_PENDING, BareSitting, Question, Setup
from scorekeeper.cli.prompt.halves import (
    offer_the_whole_line,
    rest_after,
    whole_line_meant_by,
    with_the_first_of_two,
)
from scorekeeper.cli.prompt.late_mends import offer_of_a_retyping, take_out_the_retyping
from scorekeeper.cli.prompt.mending import Act, command_in, may_replace, move_for
from scorekeeper.cli.prompt.missing_box import with_missing_boxes
from scorekeeper.cli.prompt.offering import as_a_corrected_call, rank_offers, with_other_players
from scorekeeper.cli.prompt.open_lines import (
    Held,
    HeldLine,
    OpenLine,
    behind_a_mend,
    entry_in,
    is_accepted,
)
from scorekeeper.cli.prompt.recent import Recent, doubt_about_a_held_line
from scorekeeper.cli.prompt.replays import (
    Replay,
    ending_the_turn,
    endings_in,
    moving_the_throws,
    throws_since_the_call,
)
from scorekeeper.cli.prompt.slips import holds_an_entry
from scorekeeper.cli.prompt.typed_commands import QuitError, with_command_meant
from scorekeeper.cli.registry import Topic
from scorekeeper.cli.replies import Reply, TextReply, notice
from scorekeeper.engine.events import Ended, TimeUp, TurnEvent
from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.engine.time_limit import Period
from scorekeeper.errors import AmbiguousError, IllegalError, YachtError
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.refusals import Refusal
from scorekeeper.notation.words import without_comment
from scorekeeper.reasons import Reason
from scorekeeper.session import Session
from scorekeeper.table.previews import Effect, Intent, Lack, Preview
from scorekeeper.table.stale_input import StaleInputError
from scorekeeper.table.table import Entered
from scorekeeper.terminal.entries import describe
from scorekeeper.terminal.screens.open_lines import OpenView

_MOVED_ON = Refusal(StaleInputError, Reason("prompt_moved_on"))
_ABOUT_AN_OPEN_LINE = re.compile(r"drop( all)?|mend( \d)?|offer( \w)?", re.IGNORECASE)
_NOT_MISSED = (
    "prompt_late_mend",
    "prompt_only_a_remark",
    "prompt_typed_again",
    "prompt_same_turn",
    "prompt_a_phones_dice",
)
"""A line that is dropped after such a query leaves nothing missing from its turn."""
_NO_TIME_TO_CALL = ("must_catch_up", "only_tie_break_left", "time_already_up")
_HOLDS_NO_PLACE = (
    *("game_over", "game_ended", "only_totals", "total_is_from_boxes", "line_usage_total"),
    *("end_in_mid_round", "line_end_or_undo", "nothing_to_end", "not_ended", "line_usage_end"),
)
"""A line that is refused for one of these leaves no turn missing, so later lines need not wait."""
_ONLY_LOOK = (Topic.LOOK, Topic.COACH, Topic.PROMPT)


@dataclass
class Outcome:
    """What came of one Enter. Why a line is open is in `Sitting.held`."""

    replies: list[Reply] = field(default_factory=list)
    """In order: a confirmation of each entry that went in, and any report or notice."""
    refusal: Refusal | None = None
    """Why the line was refused, if it is not held."""
    is_command: bool = False
    is_a_drop: bool = False
    beeps: bool = False


class Sitting(BareSitting):
    """Takes a person's lines in the order typed, and holds them from the first that is refused.

    A script's lines go to `attempt` instead, since nobody is there to mend one.
    """

    def __init__(self, session: Session, setup: Setup, is_live: bool) -> None:
        super().__init__(session, setup, is_live)
        self.held = Held()
        self._outcome = Outcome()
        self._recent = Recent()
        self._failed_switch = ""
        """A refused command that was to go to another game, until an entry is asked about."""
        self.saved_elsewhere: int | None = None
        """A game that a command has saved since the table's last entry, without going to it."""

    def submit(
        self, text: str, seen: Log | None = None, is_edit: bool = False, was_erased: bool = False
    ) -> Outcome:
        """Take a line. `seen` is the game as it was at the line's first key.

        `is_edit` says that it is the open line edited, or an offer that was put in its place.
        `was_erased` says that the edit left nothing of that, so the typist may just be going on.
        """
        line = HeldLine(text.strip(), seen or self.saved.log)
        if was_erased and not may_replace(line.text, self.held, self.game):
            line, is_edit = line._replace(replaces_an_erased_line=True), False
        self._recent.drops.note_a_line()
        outcome = self._outcome_of(lambda: self._take(line, is_edit))
        self._recent.enter.note_a_line()
        return outcome

    def submit_empty_line(self) -> Outcome:
        """Enter the open line if it can now go in. Otherwise call time, or start the clock."""
        return self._outcome_of(self._take_empty_line)

    def drop_open_line(self) -> Outcome:
        return self._outcome_of(self._drop_open)

    def close(self) -> None:
        self.held.give_up()
        super().close()

    def move_to(self, number: int, is_new: bool = False) -> None:
        if number != self.table.number:
            self.held.give_up()
        self._failed_switch, self.saved_elsewhere = "", None
        super().move_to(number, is_new)

    def catch_up(self) -> TextReply | None:
        earlier, news = self.feed.saved.game, super().catch_up()
        if news and status(earlier) != "finished" and status(self.game) == "finished":
            self.held.give_up()
        return news

    def open_view(self) -> OpenView | None:
        """The open line and all that is behind it, for showing."""
        if (opened := self.held.open) is None:
            return None
        on_phones = self.typist.passes_over
        forecast = self.held.if_dropped(self.saved.log, on_phones, doubt_about_a_held_line)
        waiting = [line.text for line in self.held.waiting]
        return OpenView(opened.text, opened.refusal, waiting, forecast)

    def preview(self, text: str, is_edit: bool = False, was_erased: bool = False) -> Preview | None:
        """What Enter would do, if anything."""
        if was_erased and not may_replace(text.strip(), self.held, self.game):
            is_edit = False
        if self.held.open is None or self._answer_in(text):
            return self._preview_alone(text)
        try:
            return self._preview_over(self.held.open, text, is_edit)
        except YachtError as refusal:
            return Lack(str(refusal))

    def _preview_alone(self, text: str) -> Preview | None:
        if dropped := self._recent.oops.line_dropped_by(text, self.game):
            return Intent(f"drop {dropped}")
        preview = self.preview_at_once(text)
        if isinstance(preview, Effect) and (
            doubt := self._doubt_about(HeldLine(text.strip(), self.saved.log))
        ):
            return Lack(str(doubt.reason))
        return preview

    def _preview_over(self, opened: OpenLine, text: str, is_edit: bool) -> Preview | None:
        if not text.strip():
            return self._preview_bare_enter(opened)
        act, line, count = move_for(text.strip(), is_edit, self.held, opened, self.game)
        if act is Act.DROP_OPEN:
            return Intent(f"drop {opened.text}")
        if act is Act.DROP_LAST:
            latest = [opened.line, *self.held.waiting][::-1][:count]
            return Intent(f"drop {'; '.join(each.text for each in latest)}")
        if act is Act.DOUBT_LAST:
            return Intent(f"ask whether to drop {self.held.waiting[-1].text}")
        if act is Act.END_THE_TURN:
            return Intent(f"end the turn with {line}, and give the dice since to the next")
        if act is Act.ASK_WHICH_THROW:
            return Intent("ask which throw ended the turn")
        if act is Act.MOVE_THE_THROWS:
            return Intent(f"take the throws from the caller, and enter {line}")
        preview = None if act is Act.WAIT else self._preview_alone(line)
        if act in (Act.RUN, Act.RUN_INSTEAD, Act.CHATTER):
            return preview
        if isinstance(preview, Effect):
            how = "clear the way" if act is Act.CLEAR_THE_WAY else "mend the line"
            return Intent(f"{how}: {describe(preview.changes.made[-1], is_undone=True)[0]}")
        if act in (Act.WAIT, Act.MEND_OR_WAIT):
            return Intent("wait, unsaved, until the refused line is mended or dropped")
        return Lack(f"Not yet a mend: {preview.text}") if isinstance(preview, Lack) else preview

    def _preview_bare_enter(self, opened: OpenLine) -> Preview | None:
        if self.question:
            return None
        if self._would_go_in(opened):
            return self.preview_at_once(opened.text)
        if period := self.period_to_call():
            is_waiting = self._is_waiting(period)
            return None if is_waiting else Intent("call time, once the refused line is mended")
        return self.preview_at_once("")

    def _outcome_of(self, action: Callable[[], None]) -> Outcome:
        """Do something, and then let in the lines that no longer have to wait."""
        self._outcome = outcome = Outcome()
        if refusal := self._refusal_of(action):
            outcome.refusal, outcome.beeps = refusal, True
        if self._is_held_by_a_question() and not self.question:
            self.held.reopen()
        self._let_in()
        if self.held.dropped_last and not self.held.open:  # their place has only now been reached
            self._recent.drops.note_dropped(self.held.dropped_last, self.game)
            self.held.dropped_last = []
        if outcome.is_a_drop:  # an oops may still come for that line
            self._recent.oops.follows_a_slip = True
        return outcome

    def _take(self, line: HeldLine, is_edit: bool) -> None:
        opened = self.held.open
        if not without_comment(line.text):
            return
        if self._answer_in(line.text):
            if self._is_held_by_a_question():
                self.held.reopen()
            self._obey(line.text)
        elif opened:
            self._take_over(opened, line, is_edit)
        elif dropped := self._recent.oops.line_dropped_by(line.text, self.game):
            self._tell_dropped([HeldLine(dropped, line.seen)])
        elif command_in(line.text, self.game):
            self._obey(line.text)
        elif _ABOUT_AN_OPEN_LINE.fullmatch(line.text) and not entry_in(line.text, self.game):
            self._refuse(Refusal(IllegalError, Reason("prompt_nothing_open")))
        else:
            self._enter_or_open(line)
        is_unheld = self._outcome.refusal is not None and not self.held.open
        self._recent.oops.refused = line.text if is_unheld else None
        if is_unheld and entry_in(line.text, self.game) != Ended():  # which may advise an undo
            self._recent.oops.follows_a_slip = True

    def _take_over(self, opened: OpenLine, typed: HeldLine, is_edit: bool) -> None:
        held, game = self.held, self.game
        act, text, count = move_for(typed.text, is_edit, held, opened, game)
        mend, entry = HeldLine(text, opened.line.seen), entry_in(text, opened.line.seen.game)
        match act:
            case Act.MEND | Act.MEND_OR_WAIT:
                take_out_the_retyping(text, held)
                whole = whole_line_meant_by(text, held)
                refusal = self._enter(mend._replace(text=whole or text))
                if whole and not refusal:
                    del held.waiting[0]
                if refusal and act is Act.MEND_OR_WAIT:
                    self._wait(typed)
                    return
                held.open = None
                if refusal:
                    self._open(mend, refusal)
                else:
                    held.waiting = behind_a_mend(held.waiting, text, mend.seen.game)
                if rest := rest_after(text, opened.line):
                    held.waiting.insert(0, HeldLine(rest, self.saved.log))
                if not is_edit and typed.text == text != opened.text:
                    self._outcome.replies.insert(0, notice(f"Replaced: {opened.text}"))
                    self._recent.oops.follows_a_slip = True
            case Act.END_THE_TURN:
                self._replay(ending_the_turn(entry, opened), mend)
            case Act.ASK_WHICH_THROW:
                which = Reason("prompt_which_throw")
                self._open(opened.line, Refusal(AmbiguousError, which, endings_in(entry, opened)))
            case Act.MOVE_THE_THROWS:
                self._replay(moving_the_throws(entry, opened), mend)
            case Act.CLEAR_THE_WAY:
                held.waiting = behind_a_mend(held.waiting, opened.text, mend.seen.game)
                held.reopen()
                if refusal := self._enter(mend):
                    self._open(mend, refusal)
            case Act.WAIT:
                self._wait(typed._replace(text=text))
                if typed.replaces_an_erased_line:
                    self._tell(notice(f"That waits. If it is the mend, type: mend {text}"))
            case Act.DROP_OPEN:
                self._drop_open()
            case Act.DOUBT_LAST:
                held.doubt_the_last()
                self._tell(notice(f"Type oops again to drop {held.waiting[-1].text}"))
            case Act.DROP_LAST:
                dropped = held.drop_last(count)
                self._tell_dropped(dropped, may_be_missed=held.open is None)
                if held.open is None:
                    self._drop_the_throws_of(opened)
                self._recent.oops.follows_a_slip = entry is not None  # unlike "drop all"
            case Act.RUN | Act.RUN_INSTEAD:
                if self._obey(text) and act is Act.RUN_INSTEAD:
                    held.open = None
            case Act.CHATTER:
                held.ends_in_talk = True
                if refusal := self._refusal_of(lambda: read_line(text, game)):
                    self._refuse(with_command_meant(text, refusal, game))

    def _replay(self, replay: Replay | None, mend: HeldLine) -> None:
        """Undo the latest throws, and let the replay's lines wait in the open line's place."""
        seen = mend.seen
        if replay is None or seen.game != self.game:
            raise _MOVED_ON.as_error()
        if replay.steps_undone:
            self._travel(Travel("undo", replay.steps_undone), seen, [])
        lines = [HeldLine(text, self.saved.log, is_replayed=True) for text in replay.lines]
        self.held.open = None
        self.held.waiting = [*lines, *behind_a_mend(self.held.waiting, mend.text, seen.game)]

    def _take_empty_line(self) -> None:
        held = self.held
        if self.question:
            return
        if held.open:
            self._tell_news()
        if held.open and self._would_go_in(held.open):
            if held.open.line.seen.game == self.game:
                held.reopen()
            else:
                self._open(held.open.line, _MOVED_ON)
        elif period := self.period_to_call():
            call = HeldLine("timeup", self.saved.log, period)
            self._recent.enter.note_a_call(period)
            if not held.open:
                self._enter_or_open(call)
            elif self._is_waiting(period):
                self._outcome.beeps = True
            else:
                self._wait(call)
        elif self.bell.reading().phase == "waiting":
            self._tell(notice(*self.table.clock.start_if_waiting()))
        else:
            self._outcome.beeps = held.open is not None
            # An oops may be meant for this empty line.
            self._recent.oops.follows_a_slip = held.ends_in_talk = True

    def _obey(self, text: str) -> bool:
        """Run a command or take an answer, and say whether it was accepted."""
        typed, question = command_in(text, self.game), self.question
        self._outcome.is_command = typed is not None
        if refusal := self._enter(HeldLine(text, self.saved.log)):
            self._refuse(refusal)
        if typed and typed.names_a_game:
            self._failed_switch = typed.command.name if refusal else ""
        if typed and typed.command.topic not in _ONLY_LOOK:
            self.held.may_be_retyped = False
        if typed and self._is_held_by_a_question():  # only its answer may let the lines in
            self.question = self.question or question
        return refusal is None

    def _enter_or_open(self, line: HeldLine) -> None:
        if refusal := self._enter(line):
            self._open_if_an_entry(line, refusal)

    def _open_if_an_entry(self, line: HeldLine, refusal: Refusal) -> None:
        """Hold a refused line's place, unless it is talk, a double, or has nothing to act on."""
        is_illegal = refusal.kind is IllegalError
        is_doubled = is_illegal and self._recent.is_doubled_by(line.text, self.game)
        entry = entry_in(line.text, line.seen.game)
        is_meant = entry is not None or holds_an_entry(line.text, line.seen.game)
        is_nothing_to_undo = is_illegal and isinstance(entry, Travel)
        is_no_time_to_call = isinstance(entry, TimeUp) and refusal.reason.code in _NO_TIME_TO_CALL
        if is_doubled:
            self._refuse(Refusal(IllegalError, Reason("prompt_doubled")))
        elif refusal.reason.code in _HOLDS_NO_PLACE or is_nothing_to_undo or is_no_time_to_call:
            self._refuse(refusal)
        elif is_meant or refusal.advice:
            self._open(line, refusal)
        else:
            self._refuse(refusal)

    def _let_in(self) -> None:
        held = self.held
        while held.waiting and not held.open:
            line = held.waiting.pop(0)
            refusal = QUESTION_PENDING if self.question else self._enter(line)
            is_over = status(self.game) == "finished"
            if refusal and is_over and not is_accepted(line.text, self.saved.log):
                held.never_entered.append(line.text)
                self._outcome.beeps = True
            elif refusal:
                self._open_if_an_entry(line, refusal)

    def _enter(self, line: HeldLine) -> Refusal | None:
        """Act on a line, and give its refusal if there is one."""
        before = self.saved.log
        try:
            is_an_entry = not (self._answer_in(line.text) or command_in(line.text, before.game))
            if is_an_entry and (
                doubt := self._ask_about_a_stray_key(line.text) or self._doubt_about(line)
            ):
                return doubt
            if line.period:
                result: Reply | Refusal | None = self.call_time(line.period)
            else:
                result = self.attempt(line.text, line.seen)
        except QuitError:
            raise
        except Exception as error:
            return as_refusal(error)
        if isinstance(result, Refusal):
            if result.kind is not IllegalError:
                return with_the_first_of_two(result, line)
            result = with_other_players(as_a_corrected_call(result, line.text), line.text, before)
            return with_missing_boxes(result, line.text, before)
        self._tell(result)
        if is_an_entry and self.game != before.game:
            self._recent.follow(line, before, self.game)
        return None

    def _doubt_about(self, line: HeldLine) -> Refusal | None:
        """The query of a likely slip. An offer has said what it does, and needs none."""
        opened = self.held.open
        is_an_offer = opened and any(line.text == it.line for it in opened.refusal.advice)
        if opened and is_an_offer and line is not opened.line:
            return None
        on_phones = self.typist.passes_over
        return self._recent.doubt_about(line, self.held.waiting, self.saved.log, on_phones)

    def _ask_about_a_stray_key(self, text: str) -> Refusal | None:
        """Hold a line that an earlier oops, Enter or refused command may send astray, and ask."""
        seen = self.saved.log
        if doubt := self._doubt_about_the_game(text):
            asked = f"{doubt} Enter it here?"
            self.question = Question(asked, on_yes=lambda: None, on_no=self.held.give_up)
            return QUESTION_PENDING
        if undone := self._recent.oops.step_to_ask_about(text, seen):
            what = describe(undone, is_undone=True)[0]
            asked = f"Undone after a beep: {what} Bring that back first?"
            on_yes = partial(self._travel, Travel("redo"), seen, [])
        elif (lines := self._recent.enter.lines_to_ask_about(text, seen)) is not None:
            asked = "Enter called time, but the turn seems to go on. Take that back?"
            on_yes = partial(self._travel, Travel("undo", 1 + len(lines)), seen, lines)
        else:
            return None
        self.question = Question(asked, on_yes, on_no=lambda: None)
        return QUESTION_PENDING

    def _doubt_about_the_game(self, text: str) -> str | None:
        """Why the first entry after a command may be meant for another game. It is said once."""
        failed, other, here = self._failed_switch, self.saved_elsewhere, self.table.number
        if not ((failed or other) and is_accepted(text, self.saved.log)):
            return None
        self._failed_switch, self.saved_elsewhere = "", None
        if failed:
            return f"{failed} was refused, so this is still game {here}."
        if not isinstance(entry_in(text, self.game), TurnEvent | TimeUp | Ended):
            return f"This is still game {here}; to change game {other}, resume {other} first."
        return None

    def _travel(self, travel: Travel, seen: Log, lines: list[str]) -> TextReply:
        """Undo or redo, and put those lines first among the ones that wait."""
        reply = self._confirm(self.table.submit(travel, self.typist, seen))
        self.held.waiting[:0] = [HeldLine(text, self.saved.log) for text in lines]
        return reply

    def _confirm(self, result: Entered | Refusal) -> TextReply:
        reply = super()._confirm(result)
        if isinstance(result, Entered):
            self.held.follow(result.entry, self.typist.passes_over)
        return reply

    def _open(self, line: HeldLine, refusal: Refusal) -> None:
        self.held.hold(line, refusal)
        offer_the_whole_line(self.held)
        rank_offers(self.held)
        self._outcome.beeps = True
        if issubclass(refusal.kind, StaleInputError):  # it is said once, of the game as it is now
            self._tell_news()
            if self.held.open:
                self.held.hold(line._replace(seen=self.saved.log), refusal)

    def _wait(self, line: HeldLine) -> None:
        self.held.queue(line)
        offer_the_whole_line(self.held)
        rank_offers(self.held)
        self._outcome.beeps = True

    def _drop_open(self) -> None:
        """Drop the open line, but first ask about a waiting line that may be meant in its place."""
        if self.held.open is None:
            return
        line, refusal = self.held.open
        if self.question and self._is_held_by_a_question():
            raise QUESTION_PENDING.as_error()
        if refusal.reason.code != "prompt_typed_again" and (
            asked := offer_of_a_retyping(self.held)
        ):
            self._open(line, asked)
            return
        self._tell_dropped([line], may_be_missed=refusal.reason.code not in _NOT_MISSED)
        self.held.open, self._outcome.is_a_drop = None, True
        self._drop_the_throws_of(OpenLine(line, refusal))

    def _drop_the_throws_of(self, dropped: OpenLine) -> None:
        """With the box of a turn that was typed twice, drop that turn's throws."""
        seen = dropped.line.seen
        if dropped.refusal.reason.code == "prompt_same_turn" and seen.game == self.game:
            throws = throws_since_the_call(who_is_up(self.game), seen) or []
            self._tell(self._travel(Travel("undo", len(throws)), seen, []))

    def _refuse(self, refusal: Refusal) -> None:
        self._outcome.refusal, self._outcome.beeps = refusal, True

    def _tell(self, reply: Reply | None) -> None:
        if reply is not None:
            self._outcome.replies.append(reply)

    def _tell_dropped(self, lines: list[HeldLine], may_be_missed: bool = True) -> None:
        self._tell(notice(f"Dropped: {'; '.join(line.text for line in lines)}"))
        if may_be_missed:
            self._recent.drops.note_dropped(lines, self.game)

    def _tell_news(self) -> None:
        with suppress(YachtError):
            self._tell(self.catch_up())

    def _refusal_of(self, action: Callable[[], object]) -> Refusal | None:
        try:
            action()
        except YachtError as error:
            return as_refusal(error)
        return None

    def _would_go_in(self, opened: OpenLine) -> bool:
        is_legal = isinstance(self.table.preview(opened.text, seen=self.saved.log), Effect)
        return is_legal and not self._doubt_about(opened.line)

    def _is_waiting(self, period: Period) -> bool:
        return any(line.period == period for line in self.held.waiting)

    def _is_held_by_a_question(self) -> bool:
        return self.held.open is not None and self.held.open.refusal == QUESTION_PENDING


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, YachtError) and not error.offers:
        return Refusal(type(error), error.reason)
    return Refusal(YachtError, Reason("other", sentence=complaint(error)))
