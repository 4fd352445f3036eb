"""Reviews of one game, or of a selection. Importing this imports NumPy, so callers do it late."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorekeeper.coach.answers import Habits
from scorekeeper.coach.asking import coach_for
from scorekeeper.coach.habits import GameCost, Habit
from scorekeeper.coach.review import Review, review_of
from scorekeeper.engine.rules import Rules, labels_among
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError
from scorekeeper.notation.names import read_any_player
from scorekeeper.notation.words import in_one_phrase
from scorekeeper.records.people import People, people_in
from scorekeeper.records.selection import Selection, nothing_selected, selected
from scorekeeper.session import Session
from scorekeeper.store.documents import Saved


def review_game(session: Session, name: Sequence[str]) -> list[Review]:
    """Review each card of the game, or the named player's."""
    game = session.load().game
    seat = read_any_player(name, game.names)
    players = game.players if seat is None else [game.players[seat]]
    coach = coach_for(game.rules, session.folder.cache, session.listener)
    return [review_of(coach, player) for player in players]


def review_selection(session: Session, name: Sequence[str], selection: Selection) -> Habits:
    people = people_in(session)
    numbers: dict[Rules, list[int]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for listing in selected(session, selection):
        numbers[listing.rules].append(listing.number)
        spellings |= {name_key(who): who for who in people.at_one_table(listing.names).values()}
    if not numbers:
        raise nothing_selected(selection)
    if name:
        typed = people.counted_as(in_one_phrase(name))
        only = read_any_player([typed], list(spellings.values()))
        spellings = dict([list(spellings.items())[only or 0]])
    habits = []
    for rules, label in labels_among(numbers).items():
        costs = _costs(session, rules, numbers[rules], people, set(spellings))
        habits += [Habit(spellings[key], label, sorted(each)) for key, each in costs.items()]
    habits.sort(key=lambda habit: (habit.rules_label, habit.cost, habit.name))
    return Habits(habits, selection.in_words, of_one_player=bool(name))


def _costs(
    session: Session, rules: Rules, numbers: list[int], people: People, keys: set[str]
) -> dict[str, list[GameCost]]:
    """For the people with those keys, over their full cards that have a choice to judge."""
    coach = coach_for(rules, session.folder.cache, session.listener)
    costs: dict[str, list[GameCost]] = defaultdict(list)
    for saved in _loaded(session, numbers):
        who = people.at_one_table(saved.game.names)
        for player in saved.game.players:
            key = name_key(who[player.name])
            if key in keys and player.done and (found := review_of(coach, player)).choices:
                judged = len(found.choices)
                costs[key].append(GameCost(saved.filing.date, saved.number, found.cost, judged))
    return costs


def _loaded(session: Session, numbers: list[int]) -> Iterator[Saved]:
    with session.listener.progress("Reviewing games", known_slow=False) as progress:
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            try:
                yield session.folder.load(number)
            except StorageError as error:
                session.listener.note(f"Skipped: {error}")
