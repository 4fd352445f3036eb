"""All that a screen has to show, and its banners: the title, the clock, the band, the headline."""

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
from scorekeeper.records.book import Broken
from scorekeeper.records.history import PersonalBest
from scorekeeper.records.tally import Tally
from scorekeeper.store.documents import Saved
from scorekeeper.terminal.card_cells import key, title
from scorekeeper.terminal.moments import LAST_ROUND, Moment
from scorekeeper.terminal.widgets.names import clipped, sure_width
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, GOLD, QUIET, badge
from scorekeeper.terminal.widgets.pictures import first_in_large, large
from scorekeeper.terminal.widgets.text import Lines, Room, in_the_middle, joined

_HURRY_SECONDS = 10
_BELL = Moment("Hands off!", "Time!", "HANDS OFF THE DICE!", BAD)


class Scene(NamedTuple):
    saved: Saved
    moments: tuple[Moment, ...] = ()
    clock: Reading = Reading("off")
    personal_best: PersonalBest | None = None
    evening: Tally | None = None
    commentary: Commentary | None = None
    on_phones: frozenset[str] = frozenset()
    """The ids of the players whose seat a phone has."""
    broken: tuple[Broken, ...] = ()
    """The records that the game has broken."""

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
    """None for the second screen."""


def in_whole_seconds(reading: Reading) -> Reading:
    """Round a reading as it is shown, so that a screen can tell when it has changed."""
    return reading._replace(left=math.ceil(reading.left))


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
            is_nearly_out = reading.left <= _HURRY_SECONDS
            return Text(f" {left} left ", badge(BAD) if is_nearly_out else "bold reverse")
        case "rung":
            return Text(" Time is up ", badge(BAD))


def band(scene: Scene, width: int) -> Lines:
    """Announce the moments, or the bell, in one line. The lesser ones are shortened first."""
    moments = scene.moments or ((_BELL,) if scene.clock.phase == "rung" else ())
    if not moments:
        return []
    sure = sure_width([Text(moment.sentence) for moment in scene.moments], width)
    sentences = [moment.sentence for moment in moments]
    shouts = [moment.shout for moment in moments]
    wordings = [
        "   ".join(dict.fromkeys([*sentences[:count], *shouts[count:]]))
        for count in range(len(moments), -1, -1)
    ]
    words = next((each for each in wordings if cell_len(each) <= sure), wordings[-1])
    text = in_the_middle(clipped(words, sure), sure)
    return [Text(text + " " * (width - sure), badge(moments[0].colour))]


def headline(scene: Scene, room: Room, clock_first: bool) -> Lines:
    """Draw in large letters the latest moment or the countdown; failing both, the round."""
    moment: Lines = []
    if scene.moments:
        greatest = scene.moments[0]
        moment = first_in_large([greatest.headline, greatest.shout], greatest.colour, room)
    if clock_first or scene.clock.phase == "rung":
        return _clock_in_large(scene, room) or moment or _round_in_large(scene.game, room)
    return moment or _clock_in_large(scene, room) or _round_in_large(scene.game, room)


def _clock_in_large(scene: Scene, room: Room) -> Lines:
    phase, left = scene.clock
    if phase == "rung":
        return first_in_large([_BELL.headline, _BELL.shout, in_minutes(0)], BAD, room)
    if phase == "running":
        return large(in_minutes(left), BAD if left <= _HURRY_SECONDS else ACTIVE, room)
    if phase == "paused" or (phase == "waiting" and not scene.moments):
        return large(in_minutes(left), QUIET, room)
    return []


def _round_in_large(game: Game, room: Room) -> Lines:
    number = current_round(game)
    if number == game.rules.rounds:
        return first_in_large([LAST_ROUND.headline, str(number)], GOLD, room, largest_scale=2)
    return first_in_large([f"Round {number}", str(number)], ACTIVE, room, largest_scale=2)
