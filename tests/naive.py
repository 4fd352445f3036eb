"""A scorer that shares nothing with the engine: string patterns, straight from the rule book."""

import re

BOXES = [
    *("ones", "twos", "threes", "fours", "fives", "sixes", "full_house", "four_of_a_kind"),
    *("little_straight", "big_straight", "choice", "yacht"),
]
CALLS = {
    "four_of_a_kind": "matching",
    "yacht_is_full_house": False,
    "straights": "fixed",
    "little_straight": 30,
    "big_straight": 30,
    "yacht": 50,
}
CLASSIC = {**CALLS, "four_of_a_kind": "all"}
YACHT_DICE = {**CLASSIC, "straights": "runs", "little_straight": 15}


def naive_score(dice, box, rules):
    text = "".join(sorted(str(die) for die in dice))
    faces = "".join(sorted(set(text)))
    if box in BOXES[:6]:
        return sum(die for die in dice if die == BOXES.index(box) + 1)
    if box == "choice":
        return sum(dice)
    if box == "yacht":
        return rules["yacht"] if re.fullmatch(r"(.)\1{4}", text) else 0
    if box == "full_house":
        shaped = re.fullmatch(r"(.)\1\1(.)\2|(.)\3(.)\4\4", text)
        return sum(dice) if shaped and (len(faces) == 2 or rules["yacht_is_full_house"]) else 0
    if box == "four_of_a_kind":
        four = re.search(r"(.)\1{3}", text)
        if not four:
            return 0
        return sum(dice) if rules["four_of_a_kind"] == "all" else int(four[1]) * 4
    pattern = {
        ("little_straight", "fixed"): "12345",
        ("big_straight", "fixed"): "23456",
        ("little_straight", "runs"): "1234|2345|3456",
        ("big_straight", "runs"): "12345|23456",
    }[box, rules["straights"]]
    return rules[box] if re.search(pattern, faces) else 0
