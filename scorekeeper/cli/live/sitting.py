"""One sitting at the table: what each line does, whatever kind of terminal it came from."""

from scorekeeper.actions import entering
from scorekeeper.actions.feed import Feed
from scorekeeper.actions.replies import Entered, Help, Notice, Reply
from scorekeeper.actions.session import Session
from scorekeeper.cli.live.clock import Clock
from scorekeeper.cli.live.typed_commands import run_command
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.engine.time_limit import PeriodOverError
from scorekeeper.errors import MalformedError, StorageError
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
    def __init__(self, session: Session, clock: Clock) -> None:
        session.chosen = session.number()  # another terminal may make another game current
        self.session = session
        self.clock = clock
        self.earlier_games: list[Saved] = []
        self._feed = Feed(session.folder, session.chosen)
        self._wind_clock()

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
        """Act on a line, or raise why not. An empty line gets no reply."""
        command, text = read_prompt_line(line, self.game)
        if command:
            return self._command(command, text)
        if not text:
            return None
        return self._took(entering.enter_line(self.session, text, begun_on))

    def catch_up(self) -> Reply | None:
        """News of what others have entered."""
        news = self._feed.news()
        self._wind_clock()
        return news

    def call_time_if_due(self) -> Reply | None:
        period = self.clock.take_expired()
        if period is None:
            return None
        try:
            return self._took(entering.call_time(self.session, period))
        except PeriodOverError:
            return None
        except StorageError as error:
            return Notice(f"Time is up, but that was not saved. {error}", is_alarm=True)

    def _command(self, verb: Verb, text: str) -> Reply:
        """The verbs that concern the sitting itself are met here."""
        match verb.word, text.casefold():
            case "quit", "":
                raise QuitError
            case "help", topic:
                return self._help(topic)
            case "timer", order:
                return Notice(self.clock.obey(order, self.game))
            case ((("pause" | "resume" | "cancel") as order), ""):
                return Notice(self.clock.obey(order, self.game))
            case (("quit" | "pause" | "cancel"), _):
                raise misuse(verb, "stands alone on its line")
        reply = run_command(self.session, verb, text, self.game.rules.card)
        if self.session.number() != self.saved.number:
            self._move_to_chosen_game()
        return reply

    def _help(self, topic: str) -> Help:
        if topic and topic not in VERBS:
            raise MalformedError(f"{quoted(topic)} is not a command; help on its own lists them.")
        return Help(VERBS.get(topic), self.game.rules.card)

    def _move_to_chosen_game(self) -> None:
        self.earlier_games.append(self.saved)
        self._feed = Feed(self.session.folder, self.session.number())
        self.clock.stop()
        self._wind_clock()

    def _took(self, entered: Entered) -> Entered:
        self._feed.saved = entered.saved
        self._wind_clock()
        return entered

    def _wind_clock(self) -> None:
        self.clock.follow(self.saved.number, self.game)
