"""The boxes, each with its names, what it needs and what it pays, and which make a card."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from scorekeeper.engine.dice import Hand
from scorekeeper.engine.settings import Settings
from scorekeeper.errors import MalformedError
from scorekeeper.languages import chosen
from scorekeeper.phrases import listed, quoted


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Box:
    """One box of a card. A card has one of each, so boxes are compared by identity."""

    key: str
    """Its name in saves, transcripts and JSON."""
    english_name: str
    short_forms: tuple[str, ...]
    """The first is the one that help shows. A form that two boxes share is refused as doubtful."""
    on_pads: str = ""
    """A pattern for other ways that score pads print it, in small letters and figures alone."""
    needs: Callable[[Hand, Settings], bool]
    pays: Callable[[Hand, Settings], int]
    """The points for a hand that has what the box needs. Any other hand takes a zero."""
    in_words: Callable[[Settings], str]
    examples: tuple[tuple[int, ...], ...]
    """The first that has what the box needs is the one shown."""
    takes_wild_dice: bool = False
    """Whether a wild joker counts as having what the box needs."""

    @property
    def name(self) -> str:
        """Its name for people to read, in the chosen language."""
        language = chosen()
        return language.box_name(self.key, self.english_name) if language else self.english_name

    @property
    def is_yacht(self) -> bool:
        """Whether it is the box for five alike, under whatever name."""
        return self.key == "yacht"

    def example(self, rules: Settings) -> Hand:
        return next(hand for hand in map(Hand, self.examples) if self.needs(hand, rules))

    def __repr__(self) -> str:
        return f"<{self.english_name}>"


Card = tuple[Box, ...]
"""The boxes that each player fills, in order. A game has one round for each."""


def _upper(face: int, key: str, name: str, *other_forms: str) -> Box:
    other_face = face % 6 + 1
    return Box(
        key=key,
        english_name=name,
        short_forms=(f"{face}s", *other_forms),
        needs=lambda hand, rules: True,
        pays=lambda hand, rules: face * hand.count(face),
        in_words=lambda rules: f"the sum of the {face}s",
        examples=((face, face, face, other_face, other_face),),
    )


ONES = _upper(1, "ones", "Ones", "aces")
TWOS = _upper(2, "twos", "Twos", "deuces")
THREES = _upper(3, "threes", "Threes")
FOURS = _upper(4, "fours", "Fours")
FIVES = _upper(5, "fives", "Fives")
SIXES = _upper(6, "sixes", "Sixes")
UPPER_BOXES = (ONES, TWOS, THREES, FOURS, FIVES, SIXES)


def face_of(box: Box) -> int | None:
    """The face that an upper box counts."""
    return UPPER_BOXES.index(box) + 1 if box in UPPER_BOXES else None


def _commonest_face(hand: Hand) -> int:
    return max(hand, key=hand.count)


def _most_alike(hand: Hand) -> int:
    return hand.count(_commonest_face(hand))


def is_five_alike(hand: Hand) -> bool:
    return hand[0] == hand[-1]


def _paired_faces(hand: Hand) -> list[int]:
    return [face for face in set(hand) if hand.count(face) >= 2]


def _has_run(hand: Hand, length: int) -> bool:
    return any(all(low + step in hand for step in range(length)) for low in set(hand))


def _is_full_house(hand: Hand, rules: Settings) -> bool:
    counts = sorted(map(hand.count, set(hand)))
    return counts == [2, 3] or (counts == [5] and rules.yacht_is_full_house)


def _points_by(setting: str | int, hand: Hand, matching: int) -> int:
    if isinstance(setting, int):
        return setting
    return sum(hand) if setting == "all" else matching * _commonest_face(hand)


def _points_in_words(setting: str | int, matching: str) -> str:
    if isinstance(setting, int):
        return str(setting)
    return "all five dice" if setting == "all" else f"those {matching} dice"


def _of_a_kind(count: int, word: str, key: str, setting: Callable[[Settings], str | int]) -> Box:
    return Box(
        key=key,
        english_name=f"{word.title()} of a Kind",
        short_forms=(f"{count}k", f"{count}oak", f"{count} of a kind"),
        on_pads=f"({count}|{word})(of)?a?kind",
        needs=lambda hand, rules: _most_alike(hand) >= count,
        pays=lambda hand, rules: _points_by(setting(rules), hand, count),
        in_words=lambda rules: f"{word} or more alike: {_points_in_words(setting(rules), word)}",
        examples=((1, 2)[: 5 - count] + (4,) * count,),
    )


ONE_PAIR = Box(
    key="one_pair",
    english_name="One Pair",
    short_forms=("1p", "pair", "1 pair", "pairs"),
    needs=lambda hand, rules: _most_alike(hand) >= 2,
    pays=lambda hand, rules: 2 * max(_paired_faces(hand)),
    in_words=lambda rules: "two alike: the highest pair",
    examples=((1, 3, 3, 5, 5),),
)

TWO_PAIRS = Box(
    key="two_pairs",
    english_name="Two Pairs",
    short_forms=("2p", "two pair", "2 pair", "2 pairs", "pairs"),
    needs=lambda hand, rules: len(_paired_faces(hand)) == 2,
    pays=lambda hand, rules: 2 * sum(_paired_faces(hand)),
    in_words=lambda rules: "two different pairs: those four dice",
    examples=((1, 3, 3, 5, 5),),
)

THREE_OF_A_KIND = _of_a_kind(3, "three", "three_of_a_kind", lambda rules: rules.three_of_a_kind)
FOUR_OF_A_KIND = _of_a_kind(4, "four", "four_of_a_kind", lambda rules: rules.four_of_a_kind)


def _full_house_in_words(rules: Settings) -> str:
    also = ", or five alike" if rules.yacht_is_full_house else ""
    return f"three and two alike{also}: {_points_in_words(rules.full_house, 'five')}"


FULL_HOUSE = Box(
    key="full_house",
    english_name="Full House",
    short_forms=("fh", "house"),
    on_pads="f(ull?)?h(ouse|se)",
    needs=_is_full_house,
    pays=lambda hand, rules: _points_by(rules.full_house, hand, 5),
    in_words=_full_house_in_words,
    examples=((2, 2, 5, 5, 5),),
    takes_wild_dice=True,
)

_EITHER_STRAIGHT = ("straight", "ls")  # ls is little to some tables, and large to others
_STRAIGHT = "str(t|aight)?"

LITTLE_STRAIGHT = Box(
    key="little_straight",
    english_name="Little Straight",
    short_forms=(
        *("ss", "small", "short", "low", "small straight", "short straight", "low straight"),
        *_EITHER_STRAIGHT,
    ),
    on_pads=f"(s|sm|sml|small|l|little){_STRAIGHT}",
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
    takes_wild_dice=True,
)

BIG_STRAIGHT = Box(
    key="big_straight",
    english_name="Big Straight",
    short_forms=(
        *("bs", "lg", "large", "long", "high", "large straight", "long straight", "high straight"),
        *_EITHER_STRAIGHT,
    ),
    on_pads=f"(b|big|l|lg|lge|lrg|large){_STRAIGHT}",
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
    takes_wild_dice=True,
)

CHOICE = Box(
    key="choice",
    english_name="Choice",
    short_forms=("ch", "chance"),
    needs=lambda hand, rules: True,
    pays=lambda hand, rules: sum(hand),
    in_words=lambda rules: "anything: all five dice",
    examples=((3, 4, 5, 6, 6),),
)

YACHT = Box(
    key="yacht",
    english_name="Yacht",
    short_forms=("5k", "5oak", "5 of a kind", "five of a kind", "yahtzee"),
    on_pads="yatzy|yahtzy|yatzee|kniffel|(5|five)(of)?a?kind",
    needs=lambda hand, rules: is_five_alike(hand),
    pays=lambda hand, rules: rules.yacht,
    in_words=lambda rules: f"five alike: {rules.yacht}",
    examples=((3, 3, 3, 3, 3),),
)

BOXES = {
    box.key: box
    for box in (
        *UPPER_BOXES,
        *(ONE_PAIR, TWO_PAIRS, THREE_OF_A_KIND, FOUR_OF_A_KIND, FULL_HOUSE),
        *(LITTLE_STRAIGHT, BIG_STRAIGHT, CHOICE, YACHT),
    )
}

# The same boxes, as other cards print them. Where none is called Little, an l means Large.
SMALL_STRAIGHT = replace(
    LITTLE_STRAIGHT,
    english_name="Small Straight",
    short_forms=tuple(form for form in LITTLE_STRAIGHT.short_forms if form != "ls"),
    on_pads=f"(s|sm|sml|small|little){_STRAIGHT}",
)
LARGE_STRAIGHT = replace(BIG_STRAIGHT, english_name="Large Straight")
CHANCE = replace(CHOICE, english_name="Chance")
YAHTZEE = replace(YACHT, english_name="Yahtzee")
YATZY = replace(YACHT, english_name="Yatzy")
RENAMED = (SMALL_STRAIGHT, LARGE_STRAIGHT, CHANCE, YAHTZEE, YATZY)


Keys = tuple[str, ...]

UPPER_KEYS = tuple(box.key for box in UPPER_BOXES)
CARD_MEANING = "The card, in order, with one round for each box"


def card_choices() -> str:
    others = listed(key for key in BOXES if key not in UPPER_KEYS)
    return f"{listed(UPPER_KEYS)}, in that order, and then any of {others}, each once"


def bad_card(problem: str) -> MalformedError:
    return MalformedError(f"boxes {problem}. A card has {card_choices()}.")


def require_card(keys: Keys) -> None:
    seen = set()
    for key in keys:
        if key not in BOXES:
            raise bad_card(f"cannot have {quoted(str(key))}, which is not a box")
        if key in seen:
            raise bad_card(f"cannot have {key} twice")
        seen.add(key)
    if missing := [key for key in UPPER_KEYS if key not in seen]:
        raise bad_card(f"cannot leave out {listed(missing)}")
    if keys[: len(UPPER_KEYS)] != UPPER_KEYS:
        raise bad_card("must start with Ones to Sixes")


def card_of(keys: Keys, renamed: tuple[Box, ...]) -> Card:
    require_card(keys)
    boxes = BOXES | {box.key: box for box in renamed}
    return tuple([boxes[key] for key in keys])


def box_on(card: Card, key: object) -> Box | None:
    return next((box for box in card if box.key == key), None)


def card_change(before: Keys, after: Keys) -> str:
    """The boxes added and removed, or all of them if their order has changed too."""
    added = [key for key in after if key not in before]
    removed = [key for key in before if key not in after]
    if after != (*(key for key in before if key in after), *added):
        return " ".join(after)
    return " ".join([*(f"+{key}" for key in added), *(f"-{key}" for key in removed)])
