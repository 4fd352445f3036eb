"""Made-up games in mid-play, and lines to type in them: the manual's forms, slips and word salad.

It uses only names that the released code has too, so that both readers get the same cases.
"""

import random
import string
from contextlib import suppress

from scorekeeper.engine.order import waiting
from scorekeeper.errors import IllegalError
from scorekeeper.languages.files import foreign_languages
from tests import naive, sayings
from tests.games import random_entry, table

TABLES = [
    *["Ann Bob Cy", "Ann Bob", "Mum Dad", "Ann", "Sam Charlie Nora Ian Theo", "Di Eve Fay Gus"],
    *[["Grandma May", "Bjørn", "Mary-Lou Brown", "Takeo"], ["Player 1", "Player 2", "O'Brien"]],
    ["Chance", "Yacht", "Undo", "Sophie"],
]
SHORT_FORMS = {
    **{box: [f"{face}s"] for face, box in enumerate(naive.UPPER, start=1)},
    **{"one_pair": ["1p", "pair", "1 pair"], "two_pairs": ["2p", "2 pairs"]},
    **{"three_of_a_kind": ["3k", "3 of a kind"], "four_of_a_kind": ["4k", "4oak", "4ofKind"]},
    **{"little_straight": ["ss", "small", "low straight", "straight", "Sm Straight"]},
    **{"big_straight": ["bs", "large", "long straight", "straight"]},
    **{"full_house": ["fh", "house"], "choice": ["ch", "chance"], "yacht": ["5k", "yahtzee"]},
}
SALAD = """a an the and to in for on as no not got rolled throw reroll again keep all but none more
score done takes scratch zero call called * fix undo oops add leave join timeup points bonus +100
one two three four five six fours 6s fh ss ch yacht straight pair 0 2 4 12 24 30 44 326 44441 66666
sorry so I"""


def games(rng):
    """Games at every stage, under every set of rules, without end."""
    while True:
        log = table(rng.choice(TABLES), rng.choice(["calls", "calls", *naive.SETS]))
        for _ in range(400):
            with suppress(IllegalError):
                entry = random_entry(rng, log.game, upsets=0.03)
                if type(entry).__name__ not in ("Renamed", "Joined"):
                    log.enter(entry)
                    if rng.random() < 0.3:
                        yield log
            if not waiting(log.game):
                break


def a_name(rng, name):
    return rng.choice([name, name, name.lower(), name[0].lower(), name[:2], name.split()[-1]])


def a_box(rng, key):
    name = key.replace("_", " ")
    if rng.random() < 0.06:
        return rng.choice(rng.choice(foreign_languages()).boxes[key])
    return rng.choice([name, name, key, name[: rng.randint(1, 5)], *SHORT_FORMS[key] * 2])


def a_part_of_a_turn(rng, player, rules):
    last = list(player.throws[-1].dice) if player.throws else []
    kept = list(player.kept or [])
    new = rng.choices(rng.choice([range(1, 7), kept or [6]]), k=5 - len(kept))
    dice = rng.choice([new, kept + new])
    key = (player.call or rng.choice(player.open_boxes or rules.card)).key
    box, paid = a_box(rng, key), naive.naive_score(kept + new, key, rules.settings)
    ways = [
        sayings.ways_to_throw(dice),
        [sayings.digits(dice), f"{sayings.digits(kept)}+{sayings.digits(new)}"],
        sayings.ways_to_give_dice(dice, box),
        [f"{sayings.digits(dice)} {box}{rng.choice(['', '', '', '*', ' called'])}"],
        sayings.ways_to_give_points(paid, box),
        [f"{paid} {box}", f"{box} {2 * paid}*", f"{box}* {paid}", f"{box} {2 * paid}"],
        [box, box, f"takes {box}", f"got a {box}", f"{box}!", f"{box} {paid} bonus"],
        ["done", "score", f"score {paid}", f"{paid} points", f"scratch {box}"],
        [f"call {box}", f"calls {box}", f"{box}*", f"{box} called"],
    ]
    if key in naive.UPPER:
        face = naive.UPPER.index(key) + 1
        count = (kept + new).count(face)
        ways.append([*sayings.ways_to_count(count, face), f"{count} {box}"])
    if last:
        keep = rng.sample(last, rng.randint(1, 4))
        thrown = sayings.digits(rng.choices(range(1, 7), k=5 - len(keep)))
        ways += [sayings.ways_to_keep(keep, last)] * 2
        ways.append([f"kept {sayings.digits(keep)} and rolled {thrown}", "keep none"])
        ways.append([f"keep all but the {keep[0]}", f"{sayings.digits(kept + new)} keep {new[0]}"])
    return rng.choice(rng.choice(ways))


def a_line_for_the_table(rng, game):
    player, other = rng.choice(game.players), a_name(rng, rng.choice(game.names))
    name, dice = a_name(rng, player.name), sayings.digits(rng.choices(range(1, 7), k=5))
    key = rng.choice([turn.box for turn in player.turns] or game.rules.card).key
    box, to = a_box(rng, key), a_box(rng, rng.choice(game.rules.card).key)
    paid = naive.naive_score(list(map(int, dice)), key, game.rules.settings)
    changes = [dice, paid, f"to {to}", f"to {other}", "called", "not called", "bonus", "no bonus"]
    changes += [f"--points {paid}", f"--dice {dice} --to {to}", f"to {paid}", f"{2 * paid}*"]
    return rng.choice(
        [
            *(f"{rng.choice(['fix', 'change'])} {name} {box} {change}" for change in changes),
            *(f"fix {name} {it}" for it in (dice, f"call {to}", "no call", f"keep {dice[0]}")),
            *("undo", "oops", "undo 2", f"undo {name}", "redo", "timeup", f"timeup {name} {dice}"),
            *(
                f"timeup except {name}",
                "add Zed",
                "Zed Lee joins",
                f"{name} leaves",
                "add 12 to 6s",
            ),
            *(f"{player.name} is back", f"rename {name} to Zed", f"{name} {dice[0]}"),
            f"reseat {' '.join(rng.sample(game.names, len(game.names)))}",
            f"tiebreak {name} {dice[0]} {other} {dice[1]}",
        ]
    )


def with_a_slip(rng, line):
    at, key = rng.randrange(len(line)), rng.choice(string.ascii_lowercase + string.digits)
    swapped = line[:at] + line[at + 1 : at + 2] + line[at] + line[at + 2 :]
    return rng.choice(
        [line[:at] + key + line[at + rng.randint(0, 1) :], line[:at] + line[at + 1 :], swapped]
    )


def cases(seed, count):
    """Each case is a log, a line, and whether the line is "plain", has a "slip" or is "salad"."""
    rng = random.Random(seed)
    source = games(rng)
    for made in range(count):
        log = next(source) if made % 8 == 0 else log  # noqa: F821
        game, kind = log.game, rng.choices(["plain", "slip", "salad"], [7, 2, 1])[0]
        player = game.players[rng.choice(waiting(game) or [0])]
        if kind == "salad":
            line = " ".join(rng.choices([*SALAD.split(), *game.names * 3], k=rng.randint(1, 4)))
        elif rng.random() < 0.2:
            line = a_line_for_the_table(rng, game)
        else:
            opening = rng.choice(["", f"{a_name(rng, player.name)} "])
            line = opening + a_part_of_a_turn(rng, player, game.rules)
        yield log, with_a_slip(rng, line) if kind == "slip" else line, kind
