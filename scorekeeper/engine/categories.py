"""The twelve boxes of a card, in card order."""

from enum import StrEnum


class Category(StrEnum):
    ONES = "ones"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    LITTLE_STRAIGHT = "little_straight"
    BIG_STRAIGHT = "big_straight"
    CHOICE = "choice"
    YACHT = "yacht"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title().replace(" Of A ", " of a ")


CATEGORIES = tuple(Category)
ROUNDS = len(CATEGORIES)
UPPER = {category: face for face, category in enumerate(CATEGORIES[:6], start=1)}
"""Ones to Sixes, each with the face it counts."""
