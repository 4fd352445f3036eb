"""One sitting at the table: what each line does, whatever kind of terminal it came from."""

from scorekeeper.actions import entering
from scorekeeper.actions.feed import Feed
from scorekeeper.actions.previewing import Intent, Lack, Preview, preview_entry
from scorekeeper.actions.replies import Entered, Help, Notice, Reply, Started
from scorekeeper.actions.session import Session
from scorekeeper.cli.live.clock_orders import ClockSettings
from scorekeeper.cli.live.timekeeping import ScriptTimekeeper, Timekeeper
from scorekeeper.cli.live.typed_commands import run_command
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.arguments import misuse
from scorekeeper.notation.lines import read_prompt_line
from scorekeeper.notation.verbs import VERBS, Verb
from scorekeeper.phrases import quoted
from scorekeeper.store.documents import Saved
from scorekeeper.views.names import clipped

_LONGEST_PROMPT_NAME = 24


class QuitError(Exception):
    """The scorekeeper asked to leave."""


class Sitting:
    def __init__(self, session: Session, settings: ClockSettings, is_live: bool) -> None:
        """`is_live` says that a person types the lines, rather than a script."""
        session.chosen = session.number()  # another terminal may make another game current
        self.session = session
        self.is_live = is_live
        self.earlier_games: list[Saved] = []
        self._sit_down(settings)

    def _sit_down(self, settings: ClockSettings) -> None:
        self._feed = Feed(self.session.folder, self.session.number())
        keeper = Timekeeper if self.is_live else ScriptTimekeeper
        self.time = keeper(self.session, self._feed, settings)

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

    def submit(self, line: str, begun_on: Game | None = None) -> Reply | None:
        """Act on a line, or raise why not. One that says nothing gets no reply."""
        command, text = read_prompt_line(line, self.game)
        if command:
            return self._command(command, text)
        if not text:
            return None
        return self._took(entering.enter_line(self.session, text, begun_on, self.time.bell()))

    def submit_empty_line(self) -> Reply | None:
        return self._took(self.time.empty_line())

    def preview(self, line: str) -> Preview | None:
        """What Enter would do, if anything."""
        if not line.strip():
            return self.time.preview_empty_line()
        try:
            command, text = read_prompt_line(line, self.game)
            if command is None:
                return preview_entry(self.saved.log, text, self.time.bell()) if text else None
            order = _clock_order(command, text)
            if order is not None:
                return self.time.preview(order)
        except YachtError as refusal:
            return Lack(str(refusal))
        return Intent(f"{command.word}: {command.summary}")

    def catch_up(self) -> Reply | None:
        """News of what others have entered."""
        news = self._feed.news()
        self.time.keep_up()
        return news

    def ring_if_due(self) -> Reply | None:
        return self._took(self.time.ring_if_due())

    def _command(self, verb: Verb, text: str) -> Reply:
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
        reply = run_command(self.session, verb, text, self.game.rules.card)
        if self.session.number() != self.saved.number:
            self._move_to_chosen_game(is_new=isinstance(reply, Started))
        return reply

    def _help(self, topic: str) -> Help:
        if topic and topic not in VERBS:
            raise MalformedError(f"{quoted(topic)} is not a command; help on its own lists them.")
        return Help(VERBS.get(topic), self.game.rules.card)

    def _move_to_chosen_game(self, is_new: bool) -> None:
        """A new game takes over this one's clock settings, and an old one has its own."""
        self.earlier_games.append(self.saved)
        self._sit_down(self.time.settings if is_new or not self.is_live else ClockSettings())

    def _took(self, reply: Entered | Notice | None) -> Reply | None:
        if isinstance(reply, Entered):
            self._feed.saved = reply.saved
            self.time.keep_up()
        return reply


def _clock_order(verb: Verb, text: str) -> str | None:
    """What the command tells the clock, if it concerns the clock."""
    if verb.word == "timer":
        return text.casefold()
    return verb.word if verb.word in ("pause", "resume", "cancel") and not text else None
