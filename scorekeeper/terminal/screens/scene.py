"""All that a screen has to show, the line that heads it, and the clock's face."""

import math
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.coach.answers import Commentary
from scorekeeper.engine.clock import Reading
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import current_round
from scorekeeper.engine.standings import status
from scorekeeper.phrases import in_minutes
from scorekeeper.records.personal_bests import PersonalBest
from scorekeeper.records.tally import Tally
from scorekeeper.store.documents import Saved
from scorekeeper.terminal.card import key, title
from scorekeeper.terminal.moments import Moment
from scorekeeper.terminal.widgets.layout import joined
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, QUIET, badge
from scorekeeper.terminal.widgets.text import Lines


class RefusedLine(NamedTuple):
    """A line that was refused at the prompt."""

    line: str
    up: str
    """Whose prompt it was typed at. The next line without a name went to them."""
    after_steps: int
    """How many entries stood at the time."""


class Scene(NamedTuple):
    saved: Saved
    moments: tuple[Moment, ...] = ()
    clock: Reading = Reading("off")
    personal_best: PersonalBest | None = None
    evening: Tally | None = None
    commentary: Commentary | None = None
    refusals: tuple[RefusedLine, ...] = ()

    @property
    def game(self) -> Game:
        return self.saved.game


class Prompt(NamedTuple):
    """What only the typist's screen has."""

    preview: Lines
    """What Enter would do."""
    page: Lines | None = None
    """Another command's output, shown in place of the card."""
    turned: int = 0
    """How many pages the reader has turned."""


class Screen(NamedTuple):
    scene: Scene
    message: Lines
    prompt: Prompt | None = None
    """Without one, it is the second screen."""


def title_bar(scene: Scene, width: int) -> Text:
    """The title and, as far as there is room, the key and how far the game has come."""
    game = scene.game
    heading = title(game, scene.saved.number)
    meanings = key(game, width - heading.cell_len)
    spare = width - heading.cell_len - meanings.cell_len
    each = min((spare - 2) // game.rules.rounds, 4)
    if each < 1 or status(game) != "playing":
        line = joined(heading, meanings)
        line.truncate(width)
        return line
    played = "━" * each * (current_round(game) - 1)
    to_come = "─" * (each * game.rules.rounds - len(played))
    gap = " " * (spare - cell_len(f"  {played}{to_come}"))
    line = joined(heading, "  ", (played, ACTIVE), (to_come, QUIET), gap, meanings)
    line.rstrip()
    return line


_HURRY_SECONDS = 10


def in_whole_seconds(reading: Reading) -> Reading:
    """As it is shown, so that a screen can tell when it has changed."""
    return reading._replace(left=math.ceil(reading.left))


def is_nearly_out(reading: Reading) -> bool:
    return reading.left <= _HURRY_SECONDS


def clock_face(reading: Reading) -> Text | None:
    left = in_minutes(reading.left)
    match reading.phase:
        case "off":
            return None
        case "waiting":
            return Text(f" {left} ready ", "reverse")
        case "paused":
            return Text(f" {left} paused ", "bold reverse")
        case "running":
            return Text(f" {left} left ", badge(BAD) if is_nearly_out(reading) else "bold reverse")
        case "rung":
            return Text(" Time is up ", badge(BAD))
