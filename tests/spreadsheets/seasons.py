"""Made-up seasons, and the layouts that people keep them in."""

from datetime import date, timedelta
from typing import NamedTuple

from tests import naive

RULES = naive.SETS["yahtzee"]
LABELS = [
    *("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "3 of a kind", "4 of a kind"),
    *("Full House", "Small Straight", "Large Straight", "Yahtzee", "Chance"),
]
FAMILY = ["Ann", "Bob", "Zoë", "Grandma May", "Muñoz"]


class Night(NamedTuple):
    number: int
    day: date
    cards: dict
    """Each player's points, and then the total."""
    has_boxes: bool

    @property
    def totals(self):
        return {name: card[-1] for name, card in self.cards.items()}

    def card(self, name):
        return self.cards[name] if self.has_boxes else [*[""] * len(LABELS), self.cards[name][-1]]


def random_card(rng):
    points = []
    for box in RULES["boxes"]:
        hands = [rng.choices(range(1, 7), k=5) for _ in range(rng.randint(2, 12))]
        points.append(max(naive.naive_score(hand, box, RULES) for hand in hands))
    return [*points, sum(points) + 35 * (sum(points[:6]) >= 63)]


def random_season(rng, count, share_with_boxes):
    """Games of two to four players. Nobody has one total twice, so no result is in doubt."""
    day, nights, had = date(2025, 1, 13), [], set()
    for number in range(1, count + 1):
        cards = {}
        for name in rng.sample(FAMILY, rng.randint(2, 4)):
            while (name, day, (card := random_card(rng))[-1]) in had:
                pass
            had.add((name, day, card[-1]))
            cards[name] = card
        nights.append(Night(number, day, cards, rng.random() < share_with_boxes))
        day += timedelta(rng.choice([0, 1, 7, 7]))
    return nights


def as_cards(nights):
    rows = []
    for night in nights:
        columns = [["Box", *LABELS, "Total"], *([it, *night.card(it)] for it in night.cards)]
        rows += [
            [f"Game {night.number}"],
            ["Date", night.day],
            *map(list, zip(*columns, strict=True)),
            [],
        ]
    return rows


def as_a_list(nights):
    rows = [[it.number, it.day, name, *it.card(name)] for it in nights for name in it.cards]
    return [["Game", "Date", "Player", *LABELS, "Total"], *rows]


def as_turns(nights):
    rows = [
        [night.number, night.day, name, label, points]
        for night in nights
        for name in night.cards
        for label, points in zip([*LABELS, "Total"], night.card(name), strict=True)
        if points != ""
    ]
    return [["Game", "Date", "Player", "Category", "Points"], *rows]


def as_a_list_of_totals(nights):
    return [[*row[:3], row[-1]] for row in as_a_list(nights)]


def a_column_a_player(nights):
    rows = [[it.number, it.day, *(it.totals.get(name, "") for name in FAMILY)] for it in nights]
    return [["Game", "Date", *FAMILY], *rows]


def a_row_a_player(nights):
    numbers, days, *players = map(list, zip(*a_column_a_player(nights), strict=True))
    return [["Player", *(f"Game {it}" for it in numbers[1:])], days, *players]


WITH_BOXES = [as_cards, as_a_list, as_turns]
TOTALS_ALONE = [as_a_list_of_totals, a_column_a_player, a_row_a_player]
