"""One sitting at the table: what each line does, whatever kind of terminal it came from."""

from scorekeeper.actions import entering
from scorekeeper.actions.commentary import Commentator
from scorekeeper.actions.feed import Feed
from scorekeeper.actions.previewing import Intent, Lack, Preview, preview_entry
from scorekeeper.actions.replies import (
    Deleted,
    Edited,
    Entered,
    EveningSoFar,
    Help,
    Imported,
    Reply,
    Started,
)
from scorekeeper.actions.session import Session
from scorekeeper.actions.tallying import evening_so_far
from scorekeeper.cli.prompt.asking import Question, whether_to_rematch, who_is_joining
from scorekeeper.cli.prompt.clock_orders import ClockSettings
from scorekeeper.cli.prompt.timekeeping import Timekeeper
from scorekeeper.cli.prompt.typed_coaching import switched
from scorekeeper.cli.prompt.typed_commands import run_command
from scorekeeper.engine.events import Joined
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Travel
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.arguments import misuse, read_arguments
from scorekeeper.notation.doubts import leavers_meant
from scorekeeper.notation.flags import WITH_CHANCES
from scorekeeper.notation.lines import read_line, read_prompt_line
from scorekeeper.notation.verbs import VERBS, Topic, Verb
from scorekeeper.phrases import quoted
from scorekeeper.store.documents import Saved
from scorekeeper.terminal.names import clipped

_LONGEST_PROMPT_NAME = 24


class QuitError(Exception):
    """The scorekeeper asked to leave."""


class Sitting:
    def __init__(self, session: Session, settings: ClockSettings, is_live: bool) -> None:
        """`is_live` says that a person types the lines, rather than a script."""
        session.chosen = session.number()  # another terminal may make another game current
        session.takes_streams = False  # one could take the table's lines, or never answer
        session.stays_with_its_game = is_live
        self.session = session
        self.is_live = is_live
        self.earlier_games: list[Saved] = []
        self.question: Question | None = None
        self.commentator = Commentator(session.folder.cache)
        self.is_coaching = False
        """Whether a command is waiting for the coach, and so can be stopped with nothing lost."""
        self._sit_down(settings)

    def _sit_down(self, settings: ClockSettings) -> None:
        self.deleted: Deleted | None = None
        """Set once a line typed here has deleted this very game."""
        self._feed = Feed(self.session.folder, self.session.number())
        self.time = Timekeeper(self.session, self._feed, settings, self.is_live)

    @property
    def saved(self) -> Saved:
        return self._feed.saved

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def prompt(self) -> str:
        stage = status(self.game)
        if stage == "finished":
            return "Game over> "
        name = clipped(self.game.players[who_is_up(self.game)].name, _LONGEST_PROMPT_NAME)
        return f"{name} (tie-break)> " if stage == "tiebreak" else f"{name}> "

    def evening(self) -> EveningSoFar | None:
        """How it stands, once this game is finished and is not its only one."""
        if self.deleted or status(self.game) != "finished":
            return None
        tally = evening_so_far(self.session.folder, self.saved)
        return EveningSoFar(tally) if tally else None

    def submit(self, line: str, begun_on: Game | None = None) -> Reply | None:
        """Act on a line, or raise why not.

        One that says nothing, or opens a question, gets no reply.
        """
        if self.question and (answer := self.question.answered_by(line)):
            self.question = None
            return self._took(answer())
        command, text = read_prompt_line(line, self.game)
        if command:
            self.question = None
            return self._took(self._command(command, text))
        return self._took(self._entry(text, begun_on)) if text else None

    def submit_empty_line(self) -> Reply | None:
        return None if self.question else self._took(self.time.empty_line())

    def preview(self, line: str) -> Preview | None:
        """What Enter would do, if anything."""
        if self.question and self.question.answered_by(line):
            return Intent("answer the question")
        if not line.strip():
            return None if self.question else self.time.preview_empty_line()
        try:
            command, text = read_prompt_line(line, self.game)
            if command is None and text and (question := self._question_before(text)):
                return Intent(f"ask first: {question.text}")
            if command is None:
                return preview_entry(self.saved.log, text) if text else None
            order = _clock_order(command, text)
            if order is not None:
                return self.time.preview(order)
        except YachtError as refusal:
            return Lack(str(refusal))
        return Intent(f"{command.word}: {command.summary}")

    def catch_up(self) -> Reply | None:
        """News of what others have entered. Raises if they have deleted the game."""
        return None if self.deleted else self._feed.news()

    def reload(self) -> None:
        """Take the game as it is on disk, or raise why it cannot be."""
        if not self.deleted:
            self._feed.reload()

    def ring_if_due(self) -> Reply | None:
        return None if self.deleted else self.time.ring_if_due()

    def _entry(self, line: str, begun_on: Game | None) -> Entered | Question:
        question, self.question = self._question_before(line), None
        return question or entering.enter_line(self.session, line, begun_on)

    def _question_before(self, line: str) -> Question | None:
        """While one is open, an entry is refused: it may be meant for what was asked about."""
        if not self.is_live:
            return None
        try:
            entry = read_line(line, self.game)
        except YachtError:
            entry = None
        if self.question and not isinstance(entry, Joined | Travel):
            raise MalformedError("Answer the question first, with y or n.")
        if isinstance(entry, Joined) and (leavers := leavers_meant(entry, self.game)):
            return who_is_joining(self.session, entry.name, leavers)
        return None

    def _command(self, verb: Verb, text: str) -> Reply | Question:
        """The verbs that concern the sitting itself are met here."""
        order = _clock_order(verb, text)
        if order is not None:
            return self.time.obey(order)
        match verb.word, text.casefold():
            case "quit", "":
                raise QuitError
            case "help", topic:
                return self._help(topic)
            case (("quit" | "pause" | "cancel"), _):
                raise misuse(verb, "stands alone on its line")
            case "rematch", "" if self.is_live and status(self.game) != "finished":
                return whether_to_rematch(self.saved, lambda: self._run(verb, text))
            case (("hint" | "chances"), _):
                typed = read_arguments(verb, text)
                if change := switched(self.commentator.topics, typed, self.game):
                    self.commentator.topics, notice = change
                    return notice
        return self._run(verb, text)

    def _run(self, verb: Verb, text: str) -> Reply:
        self.is_coaching = verb.topic is Topic.COACH or WITH_CHANCES.name in text.split()
        try:
            reply = run_command(self.session, verb, text, self.game.rules.card)
        finally:
            self.is_coaching = False
            self.time.lookout.reset()
        if self.session.number() != self.saved.number:
            self._move_to_chosen_game(is_new=isinstance(reply, Started))
        elif isinstance(reply, Edited | Imported) and not self.deleted:
            self.reload()  # or it would come again as news
        elif isinstance(reply, Deleted) and reply.number == self.saved.number:
            self.deleted = reply
            if self.is_live:  # a script may go on to start another game
                raise QuitError
        return reply

    def _help(self, topic: str) -> Help:
        if topic and topic not in VERBS:
            raise MalformedError(f"{quoted(topic)} is not a command; help on its own lists them.")
        return Help(VERBS.get(topic), self.game.rules.card)

    def _move_to_chosen_game(self, is_new: bool) -> None:
        """A new game takes over this one's clock settings, and an old one has its own."""
        self.earlier_games.append(self.saved)
        self._sit_down(self.time.settings if is_new else ClockSettings())

    def _took(self, reply: Reply | Question | None) -> Reply | None:
        if isinstance(reply, Question):
            self.question = reply
            return None
        if isinstance(reply, Entered):
            self._feed.saved = reply.saved
        return reply


def _clock_order(verb: Verb, text: str) -> str | None:
    """What the command tells the clock, if it concerns the clock."""
    if verb.word == "timer":
        return text.casefold()
    return verb.word if verb.word in ("pause", "resume", "cancel") and not text else None
