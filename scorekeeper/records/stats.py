"""Each player's record under each rule set, added up one game at a time."""

import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from scorekeeper.engine.categories import CATEGORIES, Category
from scorekeeper.engine.scoring import CALL_FACTOR, is_yacht
from scorekeeper.engine.seats import name_key
from scorekeeper.notation.summary import PlayerSummary
from scorekeeper.store.documents import Listing

FORM_GAMES = 20


@dataclass
class Rivalry:
    """How often a player finished ahead of, behind and level with one other."""

    name: str = ""
    ahead: int = 0
    behind: int = 0
    level: int = 0


@dataclass
class Record:
    name: str
    rules: str
    games: int = 0
    solo_games: int = 0
    wins: int = 0
    points: int = 0
    best: int = 0
    box_points: Counter[str] = field(default_factory=Counter)
    yachts: int = 0
    calls: int = 0
    calls_hit: int = 0
    call_points: int = 0
    """What doubling added."""
    rivals: defaultdict[str, Rivalry] = field(default_factory=lambda: defaultdict(Rivalry))
    _latest: list[tuple[date, int, int]] = field(default_factory=list)

    @property
    def average(self) -> float:
        return self.points / self.games

    @property
    def win_rate(self) -> float | None:
        """Over the games that had someone to beat."""
        contested = self.games - self.solo_games
        return self.wins / contested if contested else None

    @property
    def box_averages(self) -> dict[Category, float]:
        return {box: self.box_points[box] / self.games for box in CATEGORIES}

    @property
    def form(self) -> list[int]:
        """The totals of the latest games, oldest first."""
        return [points for _, _, points in self._latest]

    def add_result(self, player: PlayerSummary, solo: bool) -> None:
        self.name = player["name"]
        self.games += 1
        self.solo_games += solo
        self.wins += player["place"] == 1 and not solo
        self.points += player["total"]
        self.best = max(self.best, player["total"])

    def add_details(self, listing: Listing, player: PlayerSummary) -> None:
        for key, box in player["boxes"].items():
            self.box_points[key] += box["points"]
            self.yachts += key == Category.YACHT and is_yacht(tuple(box["dice"]))
            if box["called"]:
                self.calls += 1
                self.calls_hit += box["points"] > 0
                self.call_points += box["points"] - box["points"] // CALL_FACTOR
        for other in listing.card["players"]:
            if other is not player and other["place"] and player["place"]:
                rivalry = self.rivals[name_key(other["name"])]
                rivalry.name = other["name"]
                rivalry.ahead += player["place"] < other["place"]
                rivalry.behind += player["place"] > other["place"]
                rivalry.level += player["place"] == other["place"]
        bisect.insort(self._latest, (listing.date, listing.number, player["total"]))
        del self._latest[:-FORM_GAMES]


def tally(listings: Iterable[Listing], details_for: str | None = None) -> list[Record]:
    """Records by rule set and then by wins, over finished games and the players who stayed.

    Details are gathered only for the players whose names start with `details_for`.
    """
    records: dict[tuple[str, str], Record] = {}
    for listing in listings:
        if listing.card["status"] != "finished":
            continue
        rules = listing.card["rules"]
        solo = listing.is_solo
        for player in listing.stayed:
            key = name_key(player["name"])
            if (key, rules) not in records:
                records[key, rules] = Record(player["name"], rules)
            records[key, rules].add_result(player, solo)
            if details_for is not None and key.startswith(name_key(details_for)):
                records[key, rules].add_details(listing, player)
    return sorted(records.values(), key=lambda r: (r.rules, -r.wins, -r.average, r.name))


def record_report(record: Record, detailed: bool) -> dict[str, object]:
    keys = ["name", "rules", "games", "wins", "win_rate", "average", "best"]
    if not detailed:
        return {key: getattr(record, key) for key in keys}
    keys += ["box_averages", "yachts", "calls", "calls_hit", "call_points", "form"]
    rivals = [vars(rivalry) for rivalry in record.rivals.values()]
    return {**{key: getattr(record, key) for key in keys}, "head_to_head": rivals}
