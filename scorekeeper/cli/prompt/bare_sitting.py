"""What each line does at the prompt once its turn comes, whatever terminal it came from."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import typer
from rich.text import Text

from scorekeeper.cli.output import NEEDS_A_FILE
from scorekeeper.cli.prompt.help import help_on
from scorekeeper.cli.prompt.open_lines import entry_in
from scorekeeper.cli.prompt.phone_switch import PhoneSwitch
from scorekeeper.cli.prompt.teacher import Teacher
from scorekeeper.cli.prompt.typed_commands import (
    TypedCommand,
    asks_for_help,
    misuse,
    typed_command,
    with_command_meant,
)
from scorekeeper.cli.registry import Command
from scorekeeper.cli.replies import (
    Reply,
    TextReply,
    confirmation,
    entry_reply,
    news_reply,
    notice,
    report,
)
from scorekeeper.cli.waiting import bell_reply
from scorekeeper.coach.answers import Commentary
from scorekeeper.coach.commentary import Commentator
from scorekeeper.engine.events import Joined
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.engine.time_limit import Period, PeriodOverError, hurried_by, time_up_for
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.files.destinations import FileContents
from scorekeeper.notation.dice import has_faces
from scorekeeper.notation.new_names import leavers_meant
from scorekeeper.notation.refusals import Refusal
from scorekeeper.notation.words import without_comment
from scorekeeper.phrases import quoted
from scorekeeper.reasons import Reason
from scorekeeper.records.evenings import evening_so_far
from scorekeeper.session import Session
from scorekeeper.store.documents import Saved
from scorekeeper.table.authors import Author
from scorekeeper.table.bell import Bell
from scorekeeper.table.clock import ClockSettings
from scorekeeper.table.feed import Notice
from scorekeeper.table.previews import Effect, Intent, Lack, Preview, effect_of
from scorekeeper.table.table import Entered, Table
from scorekeeper.terminal.entries import describe
from scorekeeper.terminal.filing import opening
from scorekeeper.terminal.reports.chances import commentary_lines
from scorekeeper.terminal.reports.tally import evening_lines
from scorekeeper.terminal.widgets.names import clipped

Answer = Callable[[], Reply | None]

QUESTION_PENDING = Refusal(MalformedError, Reason("prompt_question_pending"))

_LONGEST_PROMPT_NAME = 24
_LEFT_TO_THE_PHONES = (
    "Enter leaves the phones to give their own dice; timeup calls time on them too."
)
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


class Question(NamedTuple):
    """What the live prompt asks before a line that is easily typed by mistake."""

    text: str
    on_yes: Answer
    on_no: Answer
    gives_way_to: tuple[type, ...] = (Joined, Travel)
    """The kinds of entry that may be made in place of an answer."""
    on_names: Callable[[str], Reply | None] | None = None
    """Takes a list of names, if that is an answer too."""

    @property
    def in_full(self) -> str:
        if self.on_names:
            return f"{self.text} Type their names, or y for the same again, or n for no new game."
        return f"{self.text} Type y or n."


class Setup(NamedTuple):
    """What a prompt is opened with."""

    clock: ClockSettings = ClockSettings()
    listen: str | None = None
    """Where to listen for phones, which is empty for the home network. None leaves them off."""


def commentary_reply(commentary: Commentary) -> TextReply:
    return report(lambda width: commentary_lines(commentary, width))


class BareSitting:
    """It sends entries to the table and runs commands, which find it as their `ctx.obj`."""

    def __init__(self, session: Session, setup: Setup, is_live: bool) -> None:
        """`is_live` says that a person types the lines, rather than a script."""
        # Standard input holds the table's own lines, so no command here may read a stream.
        self.session = session._replace(reader=session.reader._replace(takes_streams=False))
        self.is_live = is_live
        self.earlier_games: list[Saved] = []
        self.question: Question | None = None
        self.commentator = Commentator(session.folder.cache)
        self.teacher: Teacher | None = None
        self.running: Command | None = None
        """The command that is at work, which may be stopped whenever it tells of its progress."""
        self.phones = PhoneSwitch(session.folder)
        self._sit_down(session.number(), setup.clock)
        if setup.listen is not None:
            self.phones.switch_on(self.table, setup.listen)

    def close(self) -> None:
        self.commentator.close()
        self.phones.close()

    def _sit_down(self, number: int, settings: ClockSettings) -> None:
        self.session = self.session._replace(chosen=number)  # whichever becomes current meanwhile
        self.table = Table(self.session.folder, number)
        self.feed = self.table.feed()
        self.table.clock.set_up(settings)
        self.bell = Bell(self.table.clock, self.feed, can_restart=self.is_live)
        self.deleted: TextReply | None = None
        """The confirmation, once a line typed here has deleted this very game."""
        self.phones.move_to(self.table)

    def move_to(self, number: int, is_new: bool = False) -> None:
        """Go to another game. A new one takes over this one's clock settings."""
        if number != self.table.number:
            self.earlier_games.append(self.saved)
            self._sit_down(number, self.table.clock.settings if is_new else ClockSettings())

    @property
    def saved(self) -> Saved:
        """The game as this prompt last showed it."""
        return self.phones.as_the_typist_sees(self.feed.saved)

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def typist(self) -> Author:
        return self.phones.typist(self.feed.saved.log)

    @property
    def prompt(self) -> str:
        stage = status(self.game)
        if stage == "finished":
            return "Game over> "
        name = clipped(self.game.players[who_is_up(self.game)].name, _LONGEST_PROMPT_NAME)
        return f"{name} (tie-break)> " if stage == "tiebreak" else f"{name}> "

    def evening(self) -> TextReply | None:
        """How the evening stands, once this game is finished and is not its only one."""
        if self.deleted or status(self.game) != "finished":
            return None
        tally = evening_so_far(self.session.folder, self.saved)
        return report(lambda width: [Text(), *evening_lines(tally, width)]) if tally else None

    def follow_the_phones(self) -> TextReply | None:
        """Go on to a rematch that the phones have agreed on, and say so."""
        number = self.phones.game_moved_to(self.table.number)
        if number is None:
            return None
        self.question = None
        self.move_to(number)
        return confirmation([opening(self.saved)], stays_under_card=True)

    def news_of_a_proposal(self) -> Notice | None:
        """For a prompt that cannot keep it on screen, each proposal is told once."""
        return self.phones.proposal_notice() if self.phones.look_for_a_proposal() else None

    def catch_up(self) -> TextReply | None:
        """News of what others have entered. Raises if they have deleted the game."""
        news = None if self.deleted else self.feed.news()
        return self._with_lessons(news_reply(news)) if news else None

    def reload(self) -> None:
        """Take the game as it is on disk, or raise why it cannot be read."""
        if not self.deleted:
            self.feed.reload()

    def ring_if_due(self) -> TextReply | None:
        due = None if self.deleted else self.bell.ring_if_due()
        if due is None:
            return None
        return notice(*due) if self.is_live else bell_reply(due, self.table)

    def attempt(self, line: str, seen: Log | None = None) -> Reply | Refusal | None:
        """Act on a line at once. A command raises why it is refused."""
        if answer := self._answer_in(line):
            self.question = None
            return answer()
        if typed := typed_command(line, self.game):
            self.question = None
            return self._run(typed)
        if not without_comment(line):
            return None
        self.question = self._question_before(line)
        return None if self.question else self._enter_line(line, seen)

    def period_to_call(self) -> Period | None:
        """The period whose bell has rung, if Enter can call time on it."""
        period = self.bell.rung_for()
        return period if period and isinstance(self._preview_time_up(period), Effect) else None

    def preview_at_once(self, line: str) -> Preview | None:
        """What attempting the line would do, if anything."""
        if self._answer_in(line):
            return Intent("answer the question")
        if not line.strip():
            return None if self.question else self._preview_empty_line()
        try:
            if typed := typed_command(line, self.game):
                return self._preview_command(typed)
            if not without_comment(line):
                return None
            if question := self._question_before(line):
                return Intent(f"ask first: {question.text}")
        except YachtError as refusal:
            return Lack(str(refusal))
        return self.table.preview(line, seen=self.saved.log)

    def _preview_empty_line(self) -> Preview | None:
        if period := self.bell.rung_for():
            return self._preview_time_up(period)
        if self.bell.reading().phase == "waiting":
            return Intent("start the clock; so does the first throw")
        return None

    def _preview_time_up(self, period: Period) -> Effect | Lack:
        game, seats = self.game, hurried_by(self.game, period)
        if not seats:
            return Lack("Time is up for a later turn. Enter the turn before it first.")
        try:
            if self.phones.are_all_on_phones(seats, game):
                time_up_for(game, period)  # which refuses if timeup would be refused too
                return Lack(_LEFT_TO_THE_PHONES)
            spared = self.phones.players_in(game)
            return effect_of(self.saved.log, time_up_for(game, period, spared))
        except YachtError as refusal:
            return Lack(str(refusal))

    def _preview_command(self, typed: TypedCommand) -> Intent:
        command, arguments = typed
        if command.name == "timer" and not asks_for_help(arguments):
            return self.table.clock.preview(" ".join(arguments).casefold(), self.game)
        if command.name in ("pause", "resume", "cancel") and not arguments:
            return self.table.clock.preview(command.name, self.game)
        return Intent(f"{command.name}: {command.paragraphs[0]}")

    def _run(self, typed: TypedCommand) -> Reply | None:
        """Have Typer read the arguments and call the command, as it does in a shell."""
        command, arguments = typed
        if asks_for_help(arguments):
            return report(lambda width: help_on(command, width))
        self.bell.allow_for_sleep()  # any sleep up to now is not the command's doing
        try:
            with command.in_typer.make_context(command.name, list(arguments), obj=self) as ctx:
                self.running = command
                reply: Reply | None = command.in_typer.invoke(ctx)
        except typer.TyperException as error:
            raise misuse(command, error) from None
        finally:
            self.running = None
            self.bell.was_busy()
        if isinstance(reply, FileContents) and not reply.is_text:
            raise YachtError(NEEDS_A_FILE)
        return reply

    def _enter_line(self, line: str, seen: Log | None) -> TextReply | Refusal:
        result = self.table.submit(line, self.typist, seen)
        if isinstance(result, Refusal):
            return with_command_meant(line, result, self.game)
        return self._confirm(result)

    def _join(self, name: str) -> TextReply:
        return self._confirm(self.table.submit(Joined(name)))

    def _confirm(self, result: Entered | Refusal) -> TextReply:
        if isinstance(result, Entered):
            self.feed.skip_to(result.saved)
        return self._with_lessons(entry_reply(self.session, result))

    def _with_lessons(self, reply: TextReply) -> TextReply:
        return self.teacher.with_lessons(reply) if self.teacher and reply.changes else reply

    def _answer_in(self, line: str) -> Answer | None:
        is_yes = _ANSWERS.get(line.strip().casefold())
        if self.question is None:
            return None
        if is_yes is not None:
            return self.question.on_yes if is_yes else self.question.on_no
        if self.question.on_names and self._may_be_names(line):
            return partial(self._take_names, self.question, line)
        return None

    def _may_be_names(self, line: str) -> bool:
        """Whether the line is no command or entry. In "Ann Li", Li is no Little Straight."""
        with suppress(YachtError):
            is_an_entry = entry_in(line, self.game) and (has_faces(line) or not line.istitle())
            return bool(without_comment(line)) and not (
                is_an_entry or typed_command(line, self.game)
            )
        return False

    def _take_names(self, question: Question, line: str) -> Reply | None:
        """Answer with names. If they are refused, the question still stands."""
        assert question.on_names
        self.question = question
        reply = question.on_names(line)
        if self.question is question:  # and no further one has been asked
            self.question = None
        return reply

    def _question_before(self, line: str) -> Question | None:
        """What to ask before making an entry. While a question is open, most are refused."""
        if not self.is_live:
            return None
        entry = entry_in(line, self.game)
        if self.question and not isinstance(entry, self.question.gives_way_to):
            raise QUESTION_PENDING.as_error()
        if isinstance(entry, Joined) and (leavers := leavers_meant(entry, self.game)):
            return self._who_is_joining(entry.name, leavers)
        if isinstance(entry, Travel) and entry.verb == "undo":
            return self._whether_to_undo(entry)
        return None

    def _whether_to_undo(self, undo: Travel) -> Question | None:
        """Ask before taking back a phone's entry, since the typist may mean their own last line."""
        seen, typist = self.saved.log, self.typist
        from_phones = [it for it in seen.steps[-undo.steps :] if it.origin.author == "phone"]
        if not from_phones or all(step.origin.author != "laptop" for step in seen.steps):
            return None
        return Question(
            f"From a phone: {describe(from_phones[-1])[0]} Undo that?",
            on_yes=lambda: self._confirm(self.table.submit(undo, typist, seen)),
            on_no=lambda: notice(
                "Nothing was undone. undo and a name takes back that player's last."
            ),
        )

    def _who_is_joining(self, typed: str, leavers: list[str]) -> Question:
        """Ask about each leaver that the name may mean, in turn."""
        first, *others = leavers

        def on_no() -> Reply | None:
            if not others:
                return self._join(typed)
            self.question = self._who_is_joining(typed, others)
            return None

        if_not = "" if others else f" If not, {quoted(typed)} joins as a new player."
        return Question(f"Is {first} coming back?{if_not}", lambda: self._join(first), on_no)

    def call_time(self, period: Period) -> Reply | None:
        """Call time, but ask first if that discards more than the one step that was previewed."""
        seen, undone = self.saved.log, self.saved.log.steps_to_redo

        def at_once() -> Reply | None:
            spared = self.phones.players_in(self.game)
            with suppress(PeriodOverError):
                return self._confirm(self.table.call_time(period, seen, spared))
            return None

        if undone <= 1:
            return at_once()
        self.question = Question(
            f"Call time, and discard the {undone} steps that redo would bring back?",
            on_yes=at_once,
            on_no=lambda: notice(f"Time was not called; redo {undone} brings them back."),
        )
        return None
