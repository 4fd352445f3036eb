"""What actions give back: plain values, for a view to put into words."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from scorekeeper.engine.boxes import Box, Card
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.log import Changes, Entry
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import StorageError
from scorekeeper.notation.verbs import Verb
from scorekeeper.records.history import Outline
from scorekeeper.store.documents import Filing, Saved

if TYPE_CHECKING:  # keeping score must not wait for these, least of all for NumPy
    from scorekeeper.coach.chance import Chance
    from scorekeeper.coach.habits import Habit
    from scorekeeper.coach.moves import Move, Options
    from scorekeeper.coach.odds import Odds
    from scorekeeper.coach.outlooks import Chances
    from scorekeeper.coach.review import Review
    from scorekeeper.records.marks import Marks
    from scorekeeper.records.stats import Record
    from scorekeeper.records.tally import Tally
    from scorekeeper.store.merges import Merge


class Entered(NamedTuple):
    entry: Entry
    changes: Changes
    saved: Saved


class Started(NamedTuple):
    saved: Saved


class Resumed(NamedTuple):
    saved: Saved


class Deleted(NamedTuple):
    number: int
    outline: Outline | None
    """None if the game could not be read."""


class Edit(NamedTuple):
    number: int
    old_filing: Filing
    filing: Filing
    old_rules: Rules
    rescored: Game | None
    """The game as it now is, if its rules have changed."""


class Edited(NamedTuple):
    edits: list[Edit]


class Merged(NamedTuple):
    merge: "Merge"
    is_undone: bool = False


class ImportedGame(NamedTuple):
    source: str
    outline: Outline
    """As it is saved."""
    done: Literal["add", "replace", "nothing"]
    has_fitted_rules: bool


class Imported(NamedTuple):
    games: list[ImportedGame]
    left_out: int = 0
    """How many were refused, and skipped."""
    table_stays_with: int | None = None
    """The game of a live prompt, which an import does not leave."""

    @property
    def current(self) -> int | None:
        """The game that was saved last, if any was."""
        saved = [game.outline.number for game in self.games if game.done != "nothing"]
        return saved[-1] if saved else None


class Exported(NamedTuple):
    what: str
    """Such as "game 3" or "12 games"."""
    file: str
    format: str


class Printed(NamedTuple):
    what: str
    file: str
    is_opened: bool
    """Whether a browser took the file."""


Confirmation = (
    Entered | Started | Resumed | Deleted | Edited | Merged | Imported | Exported | Printed
)
"""A change that is safely on disk."""


class ImportStoppedError(StorageError):
    """The disk failed partway through several files."""

    def __init__(self, message: str, so_far: Imported) -> None:
        super().__init__(message)
        self.so_far = so_far


class GameCard(NamedTuple):
    saved: Saved


class GameStandings(NamedTuple):
    saved: Saved
    marks: "Marks | None" = None
    """Only a lone player has them."""


class GameLog(NamedTuple):
    saved: Saved


class Replayed(NamedTuple):
    games: list[Game]


class RulesInForce(NamedTuple):
    rules: Rules


class GameList(NamedTuple):
    games: list[Outline]
    current: int | None
    home: Path
    is_selection: bool = False


class Statistics(NamedTuple):
    records: "list[Record]"
    of_one_player: bool
    selection: str | None = None
    """In words."""


class Tallied(NamedTuple):
    tally: "Tally"


class EveningSoFar(NamedTuple):
    tally: "Tally"


class MergeList(NamedTuple):
    merges: "list[Merge]"


class TurnOdds(NamedTuple):
    odds: "Odds"
    rules: Rules
    player: Player | None = None
    """If it is their turn in progress."""


class Goal(NamedTuple):
    """What a hint plays for, in place of the average."""

    target: int | None
    """None is the win."""


class Hint(NamedTuple):
    game: Game
    player: Player
    options: "Options"
    """By their average."""
    aims: "dict[Move, list[Box]]"
    goal: Goal | None = None
    chances: "dict[Move, Chance] | None" = None
    """Of the goal, the best first."""


class GameChances(NamedTuple):
    chances: "Chances"


class Topics(NamedTuple):
    """The coaching that stays on."""

    hint: bool = False
    goal: Goal | None = None
    chances: bool = False
    target: int | None = None


class Commentary(NamedTuple):
    game: Game
    topics: Topics
    hint: Hint | str | None = None
    """Or why there is none."""
    chances: "Chances | None" = None
    """Each of the two is None until it has been worked out."""
    trouble: str = ""

    def __hash__(self) -> int:
        return hash((self.game, self.topics))

    @property
    def is_complete(self) -> bool:
        lacks_hint = self.topics.hint and self.hint is None
        lacks_chances = self.topics.chances and self.chances is None
        return bool(self.trouble) or not (lacks_hint or lacks_chances)


class Reviews(NamedTuple):
    reviews: "list[Review]"


class Habits(NamedTuple):
    habits: "list[Habit]"
    selection: str
    """In words."""
    of_one_player: bool


class Help(NamedTuple):
    verb: Verb | None
    """None asks for all of them."""
    card: Card


class News(NamedTuple):
    """What was entered in the game from elsewhere."""

    changes: Changes


class Notice(NamedTuple):
    text: str
    is_alarm: bool = False


Report = (
    GameStandings
    | GameLog
    | Replayed
    | RulesInForce
    | GameList
    | Statistics
    | Tallied
    | EveningSoFar
    | MergeList
    | Help
)
"""Something to read, other than the card or coaching, which changed nothing."""
Coaching = TurnOdds | Hint | GameChances | Commentary | Reviews | Habits


class FileContents(NamedTuple):
    data: bytes
    is_text: bool = True


class Json(NamedTuple):
    value: object


Reply = Confirmation | GameCard | Report | Coaching | News | Notice | FileContents | Json
