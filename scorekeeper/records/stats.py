"""Each player's record under each rule set, and the best that a lone player has to beat."""

import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from scorekeeper.engine.boxes import Box, is_five_alike
from scorekeeper.engine.dice import Hand
from scorekeeper.engine.rules import Rules, labels_among
from scorekeeper.engine.scoring import without_call
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.summary import BoxSummary, PlayerSummary
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.notation.names import may_be_part_of, read_player
from scorekeeper.notation.words import argument_words
from scorekeeper.phrases import in_one_phrase, quoted
from scorekeeper.records.history import PersonalBest, known_names, listings
from scorekeeper.records.people import People, people_in, people_quietly
from scorekeeper.records.selection import (
    EVERY_GAME,
    Selection,
    is_a_period,
    selected,
    within_period,
)
from scorekeeper.session import Session
from scorekeeper.store.documents import Listing, Saved
from scorekeeper.store.folder import Folder

FORM_GAMES = 20


@dataclass
class Rivalry:
    """How often a player finished ahead of, behind and level with one other."""

    name: str = ""
    ahead: int = 0
    behind: int = 0
    level: int = 0

    def add(self, player: PlayerSummary, rival: PlayerSummary, rival_name: str) -> None:
        mine, theirs = player["place"], rival["place"]
        assert mine is not None and theirs is not None  # both stayed to the end
        self.name = rival_name
        if mine < theirs:
            self.ahead += 1
        elif mine > theirs:
            self.behind += 1
        else:
            self.level += 1


@dataclass
class Record:
    name: str
    label: str
    rules: Rules
    games: int = 0
    solo_games: int = 0
    wins: int = 0
    whole_games: int = 0
    """Those that did not end early. The total, the best and the form are of these alone."""
    total: int = 0
    best: int | None = None
    cards: int = 0
    """The whole games whose boxes are known. The figures below are of these alone."""
    box_points: Counter[Box] = field(default_factory=Counter)
    yachts: int = 0
    """In the Yacht box."""
    yacht_bonus: int = 0
    calls: int = 0
    calls_hit: int = 0
    call_points: int = 0
    """What doubling added."""
    rivals: defaultdict[str, Rivalry] = field(default_factory=lambda: defaultdict(Rivalry))
    _latest: list[tuple[date, int, int]] = field(default_factory=list)

    @property
    def average(self) -> float | None:
        return self.total / self.whole_games if self.whole_games else None

    @property
    def win_rate(self) -> float | None:
        """The share won of the games that had someone to beat."""
        contested = self.games - self.solo_games
        return self.wins / contested if contested else None

    @property
    def box_averages(self) -> dict[Box, float]:
        return {box: self.box_points[box] / self.cards for box in self.rules.card if self.cards}

    @property
    def form(self) -> list[int]:
        """The totals of the latest games, oldest first."""
        return [total for _, _, total in self._latest]

    def add_result(self, player: PlayerSummary, solo: bool, is_whole: bool) -> None:
        self.games += 1
        if solo:
            self.solo_games += 1
        elif player["place"] == 1:
            self.wins += 1
        if is_whole:
            self.whole_games += 1
            self.total += player["total"]
            self.best = max(self.best or 0, player["total"])

    def add_details(self, listing: Listing, player: PlayerSummary, who: dict[str, str]) -> None:
        """Add a game's boxes, calls and rivals. `who` says whom each name counts as."""
        for other in listing.stayed:
            if other is not player:
                rival = who[other["name"]]
                self.rivals[name_key(rival)].add(player, other, rival)
        if listing.ended_after:
            return
        bisect.insort(self._latest, (listing.filing.date, listing.number, player["total"]))
        del self._latest[:-FORM_GAMES]
        if listing.is_result:
            return
        self.cards += 1
        for box in self.rules.card:
            self._add_turn(box, player["boxes"][box.key])
        if listing.rules.has_yacht_bonus:
            self.yacht_bonus += player["yacht_bonus"]

    def _add_turn(self, box: Box, turn: BoxSummary) -> None:
        self.box_points[box] += turn["points"]
        if box.is_yacht and _is_yacht(turn):
            self.yachts += 1
        if turn["called"]:
            self.calls += 1
            self.call_points += turn["points"] - without_call(turn["points"], called=True)
            if turn["points"]:
                self.calls_hit += 1


def _is_yacht(turn: BoxSummary) -> bool:
    if turn["dice"]:
        return is_five_alike(Hand(turn["dice"]))
    return turn["points"] > 0


def add_up(
    listings: Iterable[Listing], people: People, has_details: Callable[[str], bool] | None = None
) -> list[Record]:
    """Records by rule set and then by wins, over finished games and the players who stayed.

    Details are gathered only for the players whose names `has_details` accepts.
    """
    records: dict[tuple[str, str, str], Record] = {}
    for listing in listings:
        if not listing.is_finished:
            continue
        rules, solo = listing.rules, listing.is_solo
        label, who = listing.summary["rules"], people.at_one_table(listing.names)
        for player in listing.stayed:
            name = who[player["name"]]
            key = name_key(name), label, rules.base
            if key not in records:
                records[key] = Record(name, label, rules)
            records[key].name = name  # the latest spelling
            records[key].add_result(player, solo, is_whole=not listing.ended_after)
            if has_details and has_details(name):
                records[key].add_details(listing, player, who)
    labels = labels_among(record.rules for record in records.values())
    for record in records.values():
        record.label = labels[record.rules]
    return sorted(records.values(), key=lambda r: (r.label, -r.wins, -(r.average or 0), r.name))


class Statistics(NamedTuple):
    records: list[Record]
    of_one_player: bool
    selection: str | None = None
    """In words."""


def statistics_of(
    session: Session, words: Sequence[str], selection: Selection | None
) -> Statistics:
    """The statistics for a command's words: a player, a year or month, both or neither."""
    name, period = _name_and_period(session, words)
    selection = within_period(selection, period)
    people, games = people_in(session), selected(session, selection or EVERY_GAME)
    in_words = selection.in_words if selection and selection != EVERY_GAME else None
    if not name:
        records = add_up(games, people)
        if period and not records:
            raise YachtError(f"No finished game is in that selection ({in_words}).")
        return Statistics(records, of_one_player=False, selection=in_words)
    who = people.counted_as(in_one_phrase(name))
    records = add_up(games, people, has_details=lambda each: may_be_part_of(who, each))
    if not records:
        which = "in that selection " if in_words else ""
        raise YachtError(f"No game {which}is finished yet, so {quoted(who)} has no record.")
    return Statistics(_records_of(who, records), of_one_player=True, selection=in_words)


def _name_and_period(session: Session, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words of a name, and any year or month beside it. A player's name wins."""
    period = [word for word in words if is_a_period(word)][-1:]
    if not period:
        return list(words), []
    if name_key(in_one_phrase(words)) in map(name_key, known_names(session)):
        return list(words), []
    name = list(words)
    name.remove(period[0])
    return name, period


def _records_of(who: str, records: list[Record]) -> list[Record]:
    names = list({name_key(record.name): record.name for record in records}.values())
    key = name_key(names[read_player(argument_words([who]), names)])
    return [record for record in records if name_key(record.name) == key]


def personal_best_among(saved: Saved, listings: Iterable[Listing], people: People) -> PersonalBest:
    """The player's record under these rules, leaving out this game."""
    name, rules = people.counted_as(saved.game.names[0]), saved.game.rules
    for record in add_up((each for each in listings if each.number != saved.number), people):
        has_same_rules = (record.rules.label, record.rules.base) == (rules.label, rules.base)
        if has_same_rules and name_key(record.name) == name_key(name):
            return PersonalBest(record.whole_games, record.best or 0, record.average or 0)
    return PersonalBest()


def find_personal_best(folder: Folder, saved: Saved) -> PersonalBest | None:
    """A lone player's best and average, from every saved game.

    None for any other game, and for one that ended early and so can beat neither.
    """
    if saved.game.has_one_player and not saved.game.ended_after:
        with suppress(StorageError):
            games = listings(folder, folder.numbers())
            return personal_best_among(saved, games, people_quietly(folder))
    return None
