"""Reviews: what each recorded choice cost, in one game or over a selection of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.coach.answers import (
    Choice,
    GameCost,
    Habit,
    Habits,
    Move,
    Options,
    Review,
    Unjudged,
)
from scorekeeper.coach.cache import coach_for
from scorekeeper.coach.solver.moves import Coach, call_move
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Player, Turn, total
from scorekeeper.engine.rules import Rules, labels_among
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.turns import may_call
from scorekeeper.errors import StorageError
from scorekeeper.notation.names import read_any_player
from scorekeeper.notation.words import in_one_phrase
from scorekeeper.records.people import People, people_in
from scorekeeper.records.selection import Selection, nothing_selected, selected
from scorekeeper.session import Session
from scorekeeper.store.documents import Saved


def review_of(coach: Coach, player: Player) -> Review:
    choices = [
        choice
        for index, turn in enumerate(player.turns)
        if not turn.is_copied  # which boxes were open at the time is unknown
        for choice in _judge_turn(coach, player.after_turns(index), turn)
    ]
    return Review(
        player,
        start=coach.expected(Player(player.name, player.card, player.arrival)),
        cost=sum(choice.cost for choice in choices),
        total=total(player, coach.rules),
        expected=coach.expected(player),
        choices=choices,
        unjudged=Unjudged(
            sum(turn.has_dice and not turn.throw_by_throw for turn in player.turns),
            sum(throw.kept is None for turn in player.turns for throw in turn.throws[1:]),
            sum(turn.timed_out for turn in player.turns),
            sum(not turn.has_dice for turn in player.turns),
        ),
    )


def _judge_turn(coach: Coach, player: Player, turn: Turn) -> Iterator[Choice]:
    def judge(made: Move, options: Options, dice: Dice | None) -> Choice:
        best = next(iter(options))
        cost = options[best] - options[made]
        return Choice(len(player.turns) + 1, dice, made, best if cost else made, cost)

    call = turn.box if turn.called else None
    had_no_time_to_call = turn.timed_out and not (turn.called or turn.throw_by_throw)
    if may_call(coach.rules, len(player.turns)) and not had_no_time_to_call:
        yield judge(call_move(call), coach.before_throw(player), None)
    for count, (before, after) in enumerate(pairwise(turn.throws), start=1):
        if after.kept is not None:
            options = coach.after_throw(player, call, before.dice, THROWS_PER_TURN - count)
            yield judge(Move("keep", keep=after.kept), options, before.dice)
    if turn.dice and not turn.timed_out:
        throws_left = THROWS_PER_TURN - len(turn.throws) if turn.throw_by_throw else 0
        options = coach.after_throw(player, call, turn.dice, throws_left)
        yield judge(Move("score", turn.box), options, turn.dice)


def review_game(session: Session, name: Sequence[str]) -> list[Review]:
    """Review each card of the game, or the named player's."""
    game = session.load().game
    seat = read_any_player(name, game.names)
    players = game.players if seat is None else [game.players[seat]]
    coach = coach_for(game.rules, session.folder.cache, session.listener)
    return [review_of(coach, player) for player in players]


def review_selection(session: Session, name: Sequence[str], selection: Selection) -> Habits:
    """Find what everyone gives away in those games, or the named person, under each rule set."""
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
    """The cost of each full card with a choice to judge, for the people with those keys."""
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
