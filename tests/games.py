"""Made-up games: from lines, or drawn at random."""

import random
import re
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import strategies as st

from scorekeeper.engine import events
from scorekeeper.engine.dice import Dice, Throw
from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.order import waiting
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.scoring import possible_points
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.engine.standings import status
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import IllegalError, YachtError
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.refusals import Refusal, enter_or_refuse
from tests.naive import BOXES, UPPER, YATZY

CARD = RULE_SETS["calls"].card
BOX = {box.key: box for box in CARD}
AWKWARD_NAMES = ["Mary Ann", "O'Brien", "[/x]", ":dog:", "Zoë", "李雷", "Player 1", "Chance"]
TRICKY_NAMES = [
    *AWKWARD_NAMES,
    *("Ann", "Mary", "Player", "Ann call", "call Ann", "Ann 12345", "4s", "Fours", "date: x"),
    *(
        "leave Ann",
        "--dice",
        "<script>",
        "=1+1",
        "Ann:",
        "timeup 2",
        "Players: Bob",
        "tiebreak Ann",
        *(
            "to",
            "to Annie",
            "Scratch",
            "Fix",
            "Timeup",
            "Yacht",
            "Called",
            "Add",
            "Reseat",
            "No call",
            "Ann 12",
            "Ann*",
        ),
    ),
]


def table(names="Ann Bob", rules="calls", **settings):
    names = names.split() if isinstance(names, str) else names
    return Log(new_game(rules_with(rules, settings), names))


def suggestions(refusal):
    """The lines that a refusal offers: an error's own, or the rows that a command printed."""
    if isinstance(refusal, str):
        return re.findall(r"^  (.*?)   # if ", refusal, re.M)
    return [offer.line for offer in refusal.offers]


def enter(log, *lines):
    for line in lines:
        result = enter_or_refuse(log, partial(read_line, line), line)
        if isinstance(result, Refusal):
            raise result.as_error()
    return log


def refusal(lines, names="Ann Bob", rules="calls", **settings):
    """The error for the last of some lines, which are parted by slashes."""
    *earlier, last = lines.split(" / ")
    log = enter(table(names, rules, **settings), *earlier)
    with pytest.raises(YachtError) as refused:
        enter(log, last)
    return refused.value


def full_rounds(names, boxes=BOXES, dice="12346"):
    """Lines in which everyone throws the same."""
    names = names.split() if isinstance(names, str) else names
    return [f"{name} {dice} {box}" for box in boxes for name in names]


def tied(names="Ann Bob", rules="calls", **settings):
    return enter(table(names, rules, **settings), *full_rounds(names))


def card(log, name):
    return next(each for each in summarise(log.game)["players"] if each["name"] == name)


def places(log):
    return {each["name"]: each["place"] for each in summarise(log.game)["players"]}


def random_throw(rng, player):
    """Any throw; half the time it records a keep. Five alike is far commoner than in life."""
    if player.throws and rng.random() < 0.5:
        kept = rng.sample(player.throws[-1].dice, rng.randint(0, 4))
        return Throw(kept + rng.choices(range(1, 7), k=5 - len(kept)), kept)
    return Throw(rng.choices(rng.choice([range(1, 7), (5, 6), (rng.randint(1, 6),)]), k=5))


def random_keep(rng, player):
    return Dice(rng.sample(player.throws[-1].dice, rng.randint(0, 4)) if player.throws else ())


def random_entry(rng, game, upsets=0.15):
    """An entry that is usually legal. `upsets` is the share that are not part of a turn."""
    anyone = rng.randrange(len(game.players))
    seat = rng.choice(waiting(game) or [anyone]) if rng.random() < 0.9 else anyone
    player, box = game.players[seat], rng.choice(game.rules.card)
    if rng.random() < upsets:
        throw, to = random_throw(rng, game.players[anyone]), rng.choice(game.rules.card)
        return rng.choice(
            [
                events.TimeUp(),
                events.Fixed(anyone, box, throw=throw),
                events.Fixed(anyone, box, to=to),
                events.Fixed(anyone, box, called=rng.random() < 0.5),
                events.Fixed(anyone, box, points=rng.choice(possible_points(box, game.rules))),
                events.Fixed(anyone, box, owner=seat),
                events.FixedThrow(seat, random_throw(rng, player)),
                events.FixedCall(seat, rng.choice([box, None])),
                events.Fixed(anyone, box, bonus=rng.random() < 0.5),
                events.TakenBack(anyone),
                events.Placed(seat, random_throw(rng, player)),
                events.Reseated(tuple(rng.sample(game.seated, len(game.seated)))),
                events.Joined(rng.choice([*TRICKY_NAMES[:4], *game.names])),
                events.Left(anyone),
                events.Renamed(anyone, rng.choice(TRICKY_NAMES)),
                Travel("undo"),
                Travel("redo"),
            ]
        )
    if status(game) == "tiebreak":
        return events.TieBreak(((seat, rng.randint(5, 6)),))
    box = player.call or rng.choice(player.open_boxes or game.rules.card)
    paid, called = rng.choice(possible_points(box, game.rules)), rng.random() < 0.3
    return rng.choice(
        [
            events.Scored(seat, None, box, paid, called),
            events.Scored(seat, None, player.call and rng.choice([box, None]), paid),
            events.Scored(seat, None, box, paid, bonus=rng.random() < 0.5),
            events.Kept(seat, random_keep(rng, player)),
            events.Called(seat, box),
            events.Threw(seat, random_throw(rng, player)),
            events.Scored(seat, random_throw(rng, player), box, called=called),
            events.Scored(seat, None, rng.choice([box, None])),
        ]
    )


def play_randomly(log, rng, tries=5000, upsets=0.15):
    for _ in range(tries):
        if status(log.game) == "finished":
            break
        with suppress(IllegalError):
            log.enter(random_entry(rng, log.game, upsets))
    return log


seeds = st.integers(0, 2**32).map(random.Random)
_VALUES = {key: st.sampled_from([*each.words, *each.numbers]) for key, each in SETTINGS.items()}
for _key in ("three_of_a_kind", "four_of_a_kind", "full_house"):  # or numbers would swamp the words
    _VALUES[_key] |= st.sampled_from(SETTINGS[_key].words)


def rules_with(name, changes):
    """The changes are written as in a rules file."""
    card = {"boxes": tuple(changes["boxes"])} if "boxes" in changes else {}
    return RULE_SETS[name].changed(**changes | card)


@st.composite
def scoring_changes(draw, most_lower=9):
    """Any card, with every setting drawn too. Most have a Yacht box, so that jokers can be on."""
    others = [box for box in YATZY["boxes"][6:] if box != "yacht"]
    lower = draw(st.lists(st.sampled_from(others), unique=True, max_size=most_lower - 1))
    changes = draw(st.fixed_dictionaries(_VALUES))
    if draw(st.sampled_from([True, True, True, False])):
        lower.insert(draw(st.integers(0, len(lower))), "yacht")
    else:
        changes["joker"] = "none"
    return {**changes, "boxes": [*UPPER, *lower]}


rule_sets = st.builds(
    rules_with,
    st.sampled_from(list(RULE_SETS)),
    st.fixed_dictionaries({}, optional=_VALUES) | scoring_changes(),
)


@st.composite
def fresh_logs(draw):
    rules = draw(rule_sets)
    most = min(rules.max_players, 4)
    names = draw(st.lists(st.sampled_from(TRICKY_NAMES), min_size=1, max_size=most, unique=True))
    return Log(new_game(rules, names))


@st.composite
def played_logs(draw):
    """Any game: finished or not, fixed, timed out, with players coming and going."""
    return play_randomly(draw(fresh_logs()), draw(seeds), draw(st.sampled_from([5, 40, 150, 5000])))
