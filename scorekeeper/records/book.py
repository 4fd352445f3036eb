"""The record book of each rule set, and which of its records a game has broken.

A record stays with whoever set it first, by date and then by the game's number.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.engine.rules import Rules, labels_among
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError
from scorekeeper.records.people import People, people_for_sure, people_quietly
from scorekeeper.records.selection import EVERY_GAME, Selection, nothing_selected, selected
from scorekeeper.session import Session
from scorekeeper.store.documents import Saved, listing_of
from scorekeeper.store.folder import Folder
from scorekeeper.store.scorelines import CardLine, Scoreline, scoreline_of, scorelines

BEST_TOTALS = 10


class Kind(StrEnum):
    TOTAL = "total"
    YACHTS = "yachts"
    """In all of a player's games."""
    YACHTS_IN_A_GAME = "yachts_in_a_game"
    RUN = "run"
    WIDEST = "widest"
    CLOSEST = "closest"
    TURN = "turn"

    def is_better(self, figure: int, than: int) -> bool:
        return figure < than if self is Kind.CLOSEST else figure > than


class Feat(NamedTuple):
    """A figure, who reached it, and in which game."""

    figure: int
    name: str
    day: date
    number: int
    box: str = ""
    """The key of a best turn's box."""


class Book(NamedTuple):
    rules: Rules
    label: str
    games: int
    best_totals: list[Feat]
    holders: dict[Kind, list[Feat]]
    """For each record that has been set. Several hold it only if they set it in one game."""

    @property
    def places(self) -> list[int]:
        """The place of each best total. Equal ones share theirs."""
        totals = [feat.figure for feat in self.best_totals]
        return [totals.index(total) + 1 for total in totals]

    @property
    def other_records(self) -> list[tuple[Kind, Feat]]:
        """Each holder of a record, but for that of the best total."""
        kinds = (kind for kind in Kind if kind is not Kind.TOTAL)
        return [(kind, feat) for kind in kinds for feat in self.holders.get(kind, [])]


class Books(NamedTuple):
    books: list[Book]
    selection: Selection
    days: tuple[date, ...]
    """The first and last dates of their games, if there are any."""


class Broken(NamedTuple):
    """A record that a game has broken."""

    kind: Kind
    new: tuple[Feat, ...]
    old: tuple[Feat, ...]
    rules: Rules


class _Keeper:
    """Takes one rule set's games in the order played, and keeps the records."""

    def __init__(self, people: People) -> None:
        self._people = people
        self._totals: list[Feat] = []
        self._holders: dict[Kind, list[Feat]] = {}
        self._yachts: Counter[str] = Counter()
        self._runs: Counter[str] = Counter()
        self._spellings: dict[str, str] = {}

    def add(self, game: Scoreline) -> None:
        who = self._people.at_one_table([card.name for card in game.cards])
        stayed = [card for card in game.cards if card.place]
        for card in stayed:
            key = name_key(who[card.name])
            self._spellings[key] = who[card.name]
            self._add_card(game, card, key)
            if len(stayed) > 1:  # a solo game neither adds to a run of wins nor ends it
                self._runs[key] = self._runs[key] + 1 if card.place == 1 else 0
                if self._runs[key]:
                    self._offer(Kind.RUN, self._runs[key], key, game)
        if len(stayed) > 1 and stayed[1].place != 1:  # a shared win has no margin
            margin, winner = stayed[0].total - stayed[1].total, name_key(who[stayed[0].name])
            self._offer(Kind.WIDEST, margin, winner, game)
            self._offer(Kind.CLOSEST, margin, winner, game)

    def _add_card(self, game: Scoreline, card: CardLine, key: str) -> None:
        self._totals.append(Feat(card.total, key, game.day, game.number))
        self._offer(Kind.TOTAL, card.total, key, game)
        if card.best_points:
            self._offer(Kind.TURN, card.best_points, key, game, card.best_box)
        if card.yachts:
            self._yachts[key] += card.yachts
            self._offer(Kind.YACHTS, self._yachts[key], key, game)
        if card.yachts > 1:
            self._offer(Kind.YACHTS_IN_A_GAME, card.yachts, key, game)

    def _offer(self, kind: Kind, figure: int, key: str, game: Scoreline, box: str = "") -> None:
        held = self._holders.get(kind)
        if held is None or kind.is_better(figure, held[0].figure):
            self._holders[kind] = [Feat(figure, key, game.day, game.number, box)]
        elif figure == held[0].figure and game.number == held[0].number:
            held.append(Feat(figure, key, game.day, game.number, box))

    def book(self, rules: Rules, label: str, games: int) -> Book:
        def named(feats: list[Feat]) -> list[Feat]:
            return [feat._replace(name=self._spellings[feat.name]) for feat in feats]

        best = heapq.nlargest(BEST_TOTALS, self._totals, key=lambda feat: feat.figure)
        holders = {kind: named(feats) for kind, feats in self._holders.items()}
        return Book(rules, label, games, named(best), holders)


def _book_of(games: list[Scoreline], rules: Rules, people: People, label: str = "") -> Book:
    keeper = _Keeper(people)
    for game in sorted(games, key=lambda game: (game.day, game.number)):
        keeper.add(game)
    return keeper.book(rules, label, len(games))


def record_books(session: Session, selection: Selection | None) -> Books:
    """A book for each rule set among the selected games, the one most played first."""
    rule_sets: dict[tuple[str, str], Rules] = {}
    games: defaultdict[tuple[str, str], list[Scoreline]] = defaultdict(list)
    is_empty = True
    for listing in selected(session, selection or EVERY_GAME, needs_every_game=True):
        is_empty = False
        if line := scoreline_of(listing):
            rule_sets[line.rules] = listing.rules
            games[line.rules].append(line)
    if is_empty:
        raise nothing_selected(selection or EVERY_GAME)
    people, labels = people_for_sure(session.folder), labels_among(rule_sets.values())
    books = [_book_of(games[key], rules, people, labels[rules]) for key, rules in rule_sets.items()]
    books.sort(key=lambda book: (-book.games, book.label))
    days = sorted(line.day for lines in games.values() for line in lines)
    return Books(books, selection or EVERY_GAME, (*days[:1], *days[-1:]))


def records_broken(
    folder: Folder, saved: Saved, with_progress: Callable[[list[int]], Iterable[int]] = iter
) -> tuple[Broken, ...]:
    """The records that this game holds, and took from one that was played or saved before it.

    There are none while some game cannot be read, since that one might hold them.
    """
    own, rules = scoreline_of(listing_of(saved)), saved.game.rules
    if own is None:
        return ()
    try:
        numbers = [number for number in folder.numbers() if number != saved.number]
        others = [it for it in scorelines(folder, with_progress(numbers)) if it.rules == own.rules]
    except StorageError:
        return ()
    people = people_quietly(folder)
    before = [it for it in others if it.day <= own.day or it.number < own.number]
    old, new = (_book_of(games, rules, people).holders for games in (before, [*others, own]))
    return tuple(
        Broken(kind, tuple(new[kind]), tuple(old[kind]), rules)
        for kind in Kind
        if kind in old and kind in new and new[kind][0].number == saved.number
        if kind.is_better(new[kind][0].figure, old[kind][0].figure)
    )
