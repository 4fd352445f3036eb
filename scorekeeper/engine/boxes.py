"""The boxes. Each is one record: its names, what it needs and what it pays."""

from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.engine.dice import Hand
from scorekeeper.engine.settings import Settings


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Box:
    """There is one of each, so boxes are compared by identity."""

    key: str
    """Its name in saves, transcripts and JSON."""
    name: str
    short_forms: tuple[str, ...]
    """The first is the one that help shows. A form that two boxes share is refused as doubtful."""
    needs: Callable[[Hand, Settings], bool]
    pays: Callable[[Hand, Settings], int]
    """The points for a hand that has what the box needs. Any other hand takes a zero."""
    in_words: Callable[[Settings], str]
    examples: tuple[tuple[int, ...], ...]
    """The first that has what the box needs is the one shown."""

    def example(self, rules: Settings) -> Hand:
        return next(hand for hand in map(Hand, self.examples) if self.needs(hand, rules))

    def __repr__(self) -> str:
        return f"<{self.name}>"


Card = tuple[Box, ...]
"""The boxes that each player fills, in order. A game has one round for each."""


def _upper(face: int, name: str, *other_forms: str) -> Box:
    other_face = face % 6 + 1
    return Box(
        key=name.lower(),
        name=name,
        short_forms=(f"{face}s", *other_forms),
        needs=lambda hand, rules: True,
        pays=lambda hand, rules: face * hand.count(face),
        in_words=lambda rules: f"the sum of the {face}s",
        examples=((face, face, face, other_face, other_face),),
    )


ONES = _upper(1, "Ones", "aces")
TWOS = _upper(2, "Twos", "deuces")
THREES = _upper(3, "Threes")
FOURS = _upper(4, "Fours")
FIVES = _upper(5, "Fives")
SIXES = _upper(6, "Sixes")
UPPER_BOXES = (ONES, TWOS, THREES, FOURS, FIVES, SIXES)


def _commonest_face(hand: Hand) -> int:
    return max(hand, key=hand.count)


def _most_alike(hand: Hand) -> int:
    return hand.count(_commonest_face(hand))


def _has_run(hand: Hand, length: int) -> bool:
    return any(all(low + step in hand for step in range(length)) for low in set(hand))


def _is_full_house(hand: Hand, rules: Settings) -> bool:
    counts = sorted(map(hand.count, set(hand)))
    return counts == [2, 3] or (counts == [5] and rules.yacht_is_full_house)


FULL_HOUSE = Box(
    key="full_house",
    name="Full House",
    short_forms=("fh", "house"),
    needs=_is_full_house,
    pays=lambda hand, rules: sum(hand),
    in_words=lambda rules: (
        "three and two alike, or five alike: all five dice"
        if rules.yacht_is_full_house
        else "three and two alike: all five dice"
    ),
    examples=((2, 2, 5, 5, 5),),
)

FOUR_OF_A_KIND = Box(
    key="four_of_a_kind",
    name="Four of a Kind",
    short_forms=("4k", "4oak", "4 of a kind"),
    needs=lambda hand, rules: _most_alike(hand) >= 4,
    pays=lambda hand, rules: (
        sum(hand) if rules.four_of_a_kind == "all" else 4 * _commonest_face(hand)
    ),
    in_words=lambda rules: (
        "four or more alike: all five dice"
        if rules.four_of_a_kind == "all"
        else "four or more alike: those four dice"
    ),
    examples=((1, 4, 4, 4, 4),),
)

_EITHER_STRAIGHT = ("straight", "ls")  # ls is little to some tables, and large to others

LITTLE_STRAIGHT = Box(
    key="little_straight",
    name="Little Straight",
    short_forms=(
        *("ss", "small", "short", "low", "small straight", "short straight", "low straight"),
        *_EITHER_STRAIGHT,
    ),
    needs=lambda hand, rules: (
        _has_run(hand, 4) if rules.straights == "runs" else hand == (1, 2, 3, 4, 5)
    ),
    pays=lambda hand, rules: rules.little_straight,
    in_words=lambda rules: (
        f"any four in a row: {rules.little_straight}"
        if rules.straights == "runs"
        else f"1 2 3 4 5: {rules.little_straight}"
    ),
    examples=((1, 2, 3, 4, 6), (1, 2, 3, 4, 5)),
)

BIG_STRAIGHT = Box(
    key="big_straight",
    name="Big Straight",
    short_forms=(
        *("bs", "large", "long", "high", "large straight", "long straight", "high straight"),
        *_EITHER_STRAIGHT,
    ),
    needs=lambda hand, rules: (
        _has_run(hand, 5) if rules.straights == "runs" else hand == (2, 3, 4, 5, 6)
    ),
    pays=lambda hand, rules: rules.big_straight,
    in_words=lambda rules: (
        f"any five in a row: {rules.big_straight}"
        if rules.straights == "runs"
        else f"2 3 4 5 6: {rules.big_straight}"
    ),
    examples=((2, 3, 4, 5, 6),),
)

CHOICE = Box(
    key="choice",
    name="Choice",
    short_forms=("ch", "chance"),
    needs=lambda hand, rules: True,
    pays=lambda hand, rules: sum(hand),
    in_words=lambda rules: "anything: all five dice",
    examples=((3, 4, 5, 6, 6),),
)

YACHT = Box(
    key="yacht",
    name="Yacht",
    short_forms=("5k", "5oak", "5 of a kind", "five of a kind", "yahtzee"),
    needs=lambda hand, rules: _most_alike(hand) == 5,
    pays=lambda hand, rules: rules.yacht,
    in_words=lambda rules: f"five alike: {rules.yacht}",
    examples=((3, 3, 3, 3, 3),),
)
