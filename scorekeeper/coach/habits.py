"""What each person's choices cost over a selection of games. Cached games need no NumPy."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from scorekeeper.coach.answers import GameCost, Habit, Habits
from scorekeeper.engine.game import Player
from scorekeeper.engine.rules import Rules, labels_among
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError
from scorekeeper.notation.names import read_any_player
from scorekeeper.phrases import counted, in_one_phrase
from scorekeeper.records.people import People, people_in
from scorekeeper.records.selection import Selection, nothing_selected, selected
from scorekeeper.session import Session
from scorekeeper.store.reviews import (
    CardCost,
    GameCosts,
    digest_of,
    load_with_digest,
    read_costs,
    write_costs,
)


def review_selection(session: Session, name: Sequence[str], selection: Selection) -> Habits:
    """Find what everyone gives away in those games, or the named person, under each rule set."""
    people = people_in(session)
    days: dict[Rules, dict[int, date]] = defaultdict(dict)
    spellings: dict[str, str] = {}
    results = 0
    for listing in selected(session, selection):
        results += listing.is_result
        days[listing.rules][listing.number] = listing.filing.date
        spellings |= {name_key(who): who for who in people.at_one_table(listing.names).values()}
    if not days:
        raise nothing_selected(selection)
    if results:
        session.listener.note(f"Totals only, with nothing to review: {counted(results, 'game')}.")
    if name:
        typed = people.counted_as(in_one_phrase(name))
        only = read_any_player([typed], list(spellings.values()))
        spellings = dict([list(spellings.items())[only or 0]])
    reviewer, habits = _Reviewer(session, people, set(spellings)), []
    for rules, label in labels_among(days).items():
        costs = reviewer.costs_in(rules, days[rules])
        habits += [Habit(spellings[key], label, sorted(each)) for key, each in costs.items()]
    habits.sort(key=lambda habit: (habit.rules_label, habit.cost, habit.name))
    return Habits(habits, selection.in_words, of_one_player=bool(name))


class _Reviewer:
    """Reviews the cards of the people with some keys, unless that has been done before."""

    def __init__(self, session: Session, people: People, keys: set[str]) -> None:
        self._session, self._folder = session, session.folder
        self._people, self._keys = people, keys

    def costs_in(self, rules: Rules, days: dict[int, date]) -> dict[str, list[GameCost]]:
        """By person, the cost of each full card with a choice to judge in those games."""
        games = self._for_each(list(days), "Reading reviews", self._cached)
        missing = [number for number, costs in games.items() if not self._has_all(costs)]
        if missing:
            from scorekeeper.coach.reviews import card_reviewer

            review = card_reviewer(self._session, rules)
            games |= self._for_each(missing, "Reviewing games", partial(self._reviewed, review))
        found = defaultdict(list)
        for number, costs in games.items():
            for name, key in self._wanted(list(costs)).items():
                card = costs[name]
                if card and card.judged:
                    found[key].append(GameCost(days[number], number, card.cost, card.judged))
        return found

    def _for_each(
        self, numbers: list[int], label: str, work: Callable[[int], GameCosts]
    ) -> dict[int, GameCosts]:
        games = {}
        for number in self._session.with_progress(label, numbers):
            try:
                games[number] = work(number)
            except StorageError as error:
                self._session.listener.note(f"Skipped: {error}")
        return games

    def _cached(self, number: int) -> GameCosts:
        return read_costs(self._folder, number, digest_of(self._folder, number))

    def _has_all(self, costs: GameCosts) -> bool:
        return bool(costs) and all(costs[name] for name in self._wanted(list(costs)))

    def _reviewed(self, review: Callable[[Player, Rules], CardCost], number: int) -> GameCosts:
        saved, digest = load_with_digest(self._folder, number)
        game = saved.game
        costs = dict.fromkeys(game.names) | read_costs(self._folder, number, digest)
        wanted = self._wanted(game.names)
        for player in game.players:
            if player.name in wanted and costs[player.name] is None:
                costs[player.name] = review(player, game.rules)
        write_costs(self._folder, number, digest, costs)
        return costs

    def _wanted(self, names: list[str]) -> dict[str, str]:
        """The names at one table whose cards are wanted, each with its person's key."""
        keys = {name: name_key(who) for name, who in self._people.at_one_table(names).items()}
        return {name: key for name, key in keys.items() if key in self._keys}
