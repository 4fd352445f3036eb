"""A made-up year of Sundays, and its tables and records worked out with none of our code."""

import random
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from tests.naive import BOXES, CALLS, CLASSIC, naive_score

FAMILY = ["Mum", "Dad", "Zoë", "Mary Lou", "Gran", "Kit"]
RULES = {"calls": CALLS, "classic": CLASSIC}


class Played(NamedTuple):
    """What really happened in one game."""

    number: int
    day: str
    rules: str
    kind: str
    totals: dict
    places: dict
    boxes: dict
    """Each player's points by box; empty for a result."""


def _hand(rng):
    return rng.choices(rng.choice([range(1, 7), range(1, 7), (5, 6), (rng.randint(1, 6),)]), k=5)


def _turns(rng, rules, rounds):
    boxes = rng.sample(BOXES, rounds)
    may_call = RULES[rules]["calls"]
    return [
        (box, _hand(rng), may_call and box != boxes[-1] and rng.random() < 0.2) for box in boxes
    ]


def _points(turns, rules):
    return {box: naive_score(dice, box, RULES[rules]) * (1 + call) for box, dice, call in turns}


def play_a_year(yacht, folder, seed):
    """Enter forty Sundays as the family would, and give what happened."""
    rng, year = random.Random(seed), []
    for week in rng.sample(range(40), 40):  # old Sundays are entered late
        day = str(date(2026, 1, 4) + timedelta(weeks=week))
        for kind in rng.sample(["whole", "paper", "result", "ended"], rng.choice([1, 1, 2])):
            people = rng.sample(FAMILY, rng.choice([1, 2, 2, 3, 3, 4, 5, 6]))
            rules = rng.choice(["classic", "classic", "calls"])
            game = Played(len(year) + 1, day, rules, kind, {}, {}, {})
            year.append(_play(yacht, folder, rng, game, people))
    yacht("merge Zoe Zoë")
    return year


def _play(yacht, folder, rng, game, people):
    typed = {who: "Zoe" if who == "Zoë" and game.number % 2 else who for who in people}
    rounds = rng.randint(1, 11) if game.kind == "ended" else 12
    turns = {who: _turns(rng, game.rules, rounds) for who in people}
    for who in people[1:]:
        if rng.random() < 0.3:  # level with the first, often for the win
            turns[who] = turns[people[0]]
    boxes = {who: _points(turns[who], game.rules) for who in people}
    totals = {who: sum(boxes[who].values()) for who in people}
    flags = [f"--rules={game.rules}", f"--date={game.day}", "--event=League"]
    if game.kind == "result":
        yacht("result", *(part for who in people for part in (typed[who], totals[who])), *flags)
    elif game.kind == "paper":
        called = {(who, box) for who in people for box, _, call in turns[who] if call}
        rows = [
            [box, *(f"{boxes[it][box]}{'*' * ((it, box) in called)}" for it in people)]
            for box in BOXES
        ]
        file = folder / f"card-{game.number}.csv"
        file.write_text("\n".join(map(",".join, [["Box", *typed.values()], *rows])), "utf-8")
        yacht("import", file, *flags)
    else:
        lines = [
            f"{typed[who]}, {''.join(map(str, dice))} {box}{' called' * call}"
            for at in range(rounds)
            for who in people
            for box, dice, call in [turns[who][at]]
        ]
        lines += ["end"] if game.kind == "ended" else []
        yacht("play", *typed.values(), *flags, stdin="\n".join(lines))
    places = {who: 1 + sum(other > totals[who] for other in totals.values()) for who in people}
    tied = [who for who in people if places[who] == 1]
    if game.rules == "calls" and len(tied) > 1:
        winner = rng.choice(tied)
        yacht(
            "tiebreak", *(part for who in tied for part in (typed[who], 6 if who == winner else 1))
        )
        places |= {who: 2 for who in tied if who != winner}
    return game._replace(totals=totals, places=places, boxes={} if game.kind == "result" else boxes)


def _place_points(game, who, scale):
    mine, rivals = game.places[who], [at for other, at in game.places.items() if other != who]
    if not scale:
        return 1 + sum(at > mine for at in rivals) + Fraction(rivals.count(mine), 2)
    shared = range(mine, mine + rivals.count(mine) + 1)
    return Fraction(sum(scale[at - 1] for at in shared if at <= len(scale)), len(shared))


def table(year, by, scale=(), best=None, least=1):
    """Each player's place, and the figure that ranks them."""
    measures = defaultdict(list)
    for game in (game for game in year if len(game.totals) > 1):
        for who, total in game.totals.items():
            by_measure = {
                "wins": (int(game.places[who] == 1), total),
                "total": (total,),
                "average": None if game.kind == "ended" else (total,),
                "points": (_place_points(game, who, scale),),
            }
            measures[who] += filter(None, [by_measure[by]])
    merits = {}
    for who, theirs in measures.items():
        counted = sorted(theirs, reverse=True)[:best]
        merits[who] = tuple(map(sum, zip(*counted, strict=True)))
        if by == "average" and counted:
            merits[who] = (Fraction(merits[who][0], len(counted)),)
    placed = [who for who in merits if len(measures[who]) >= least]
    return {
        who: (
            1 + sum(merits[other] > merit for other in placed) if who in placed else None,
            round(float(merit[0]), 6) if merit else None,
        )
        for who, merit in merits.items()
    }


def book(year, rules):
    """Each record's holders, as their figure, name, date and game."""
    games = [game for game in year if game.rules == rules and game.kind != "ended"]
    games.sort(key=lambda game: (game.day, game.number))
    feats = defaultdict(list)
    for at, game in enumerate(games):
        for who, total in game.totals.items():
            where, theirs = (
                (who, game.day, game.number),
                [it for it in games[: at + 1] if who in it.totals],
            )
            feats["best_totals"].append((total, *where))
            if game.boxes:
                feats["best_turn"].append((max(game.boxes[who].values()), *where))
            if game.boxes and game.boxes[who]["yacht"]:
                yachts = sum(bool(it.boxes and it.boxes[who]["yacht"]) for it in theirs)
                feats["most_yachts"].append((yachts, *where))
            rivals = [other for other in game.totals if other != who]
            if rivals and game.places[who] == 1:
                won = "".join("WL"[it.places[who] > 1] for it in theirs if len(it.totals) > 1)
                feats["longest_run"].append((len(won.split("L")[-1]), *where))
            if rivals and all(game.places[other] > 1 for other in rivals):
                margin = total - max(game.totals[other] for other in rivals)
                feats["widest_win"].append((margin, *where))
                feats["closest_win"].append((margin, *where))
    found = {}
    for key, each in feats.items():
        in_order = sorted(each, key=lambda feat: feat[0], reverse=key != "closest_win")
        figure, _, _, number = in_order[0]
        holders = [feat for feat in each if (feat[0], feat[3]) == (figure, number)]
        found[key] = sorted(in_order[:10] if key == "best_totals" else holders)
    return found
