"""However a turn is said, it scores what the dice paid or is refused. A refusal's lines work."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import AmbiguousError, YachtError
from scorekeeper.notation.words import FILLERS, SYNONYMS
from tests import naive, sayings
from tests.games import card, enter, played_logs, seeds, suggestions, table
from tests.replaying import survives_export, survives_saving

IN_DOUBT = ("line_several_readings", "line_doubled_or_not", "line_again_or_the_end")


def follow_each(refusal, log):
    """Enter each suggested line in a copy of the log, and give those copies."""
    followed = [enter(log.copy(), line) for line in suggestions(refusal)]
    for each in followed:
        assert each.game != log.game
        survives_saving(each)
    return followed


def a_card_and_a_turn(rng):
    name = rng.choice(["calls", "calls", "yahtzee", "yahtzee", "yatzy", "yacht-dice"])
    rules, log, filled = naive.SETS[name], table("Ann", name), {}
    for box in rng.sample(naive.UPPER, rng.randint(0, 3)) + ["yacht"] * rng.randint(0, 1):
        dice = [6] * 5 if box == "yacht" else [1, 2, 3, 4, 6]
        filled[box] = naive.naive_score(dice, box, rules)
        enter(log, f"{sayings.digits(dice)} {box}")
    hands, keeps = sayings.random_throws(rng)
    called = rules["calls"] and rng.random() < 0.5
    boxes = [box for box in rules["boxes"] if box not in filled]
    boxes = [box for box in boxes if naive.naive_turn(hands[-1], box, filled, rules, called)]
    paying = [box for box in boxes if naive.naive_score(hands[-1], box, rules)]
    turn = sayings.Turn(hands, keeps, rng.choice(rng.choice([paying or boxes, boxes])), called)
    return log, turn, *naive.naive_turn(hands[-1], turn.box, filled, rules, called)


def throws_on_record(rng, log, turn):
    """The log at each point where the typist might skip to the end, with what it holds by then."""
    log = enter(log.copy(), *[f"Ann calls {turn.box}"] * turn.called)
    yield log.copy(), "nothing"
    for index, hand in enumerate(turn.hands):
        dice = rng.choice([hand, turn.thrown(index)]) if index else hand
        enter(log, f"Ann {rng.choice(sayings.ways_to_throw(dice))}")
        assert card(log, "Ann")["throws"][-1] == sorted(hand)
        if index == len(turn.keeps):
            yield log, "the final dice"
            return
        yield log.copy(), "earlier dice"
        enter(log, f"Ann {rng.choice(sayings.ways_to_keep(turn.keeps[index], hand))}")
        assert card(log, "Ann")["kept"] == sorted(turn.keeps[index])
        yield log.copy(), "the last keep" if index + 1 == len(turn.keeps) else "an earlier keep"


def ways_to_end(rng, turn, paid, bonus, on_record):
    """Those that are always understood, and those that the dice on record may put in doubt."""
    box, final = turn.box.replace("_", " "), turn.hands[-1]
    sure = [f"{sayings.digits(final)} {box}"]
    others = rng.sample(sayings.ways_to_give_dice(final, box), 12)
    by_points = sayings.ways_to_give_points(paid, box)
    if turn.called:
        by_points.append(f"{box} {2 * paid}*")
    if turn.box in naive.UPPER:
        face = naive.UPPER.index(turn.box) + 1
        count = final.count(face)
        by_points += sayings.ways_to_count(count, face)
        if on_record in ("nothing", "the final dice"):
            by_points += [f"{count} {box}", f"{count} {face}s"]
    if on_record in ("nothing", "the final dice") or paid > 5:
        by_points.append(f"{paid} {box}")
    others += [f"{way} bonus" if bonus else way for way in by_points]
    if paid:
        others.append(f"got a {box} with bonus" if bonus else f"has {box}")
        if on_record == "earlier dice":  # they could be taken for the final ones
            others.pop()
    if on_record == "the last keep":
        others += rng.sample(sayings.ways_to_give_dice(turn.thrown(len(turn.keeps)), box), 12)
    if on_record == "the final dice":
        sure += [box, f"takes {box}", f"puts it in {box}", *["done"] * turn.called]
        others += [f"{box} {2 * paid}"] * turn.called
    return sure, others


@given(seeds)
def test_every_way_to_say_a_turn_gives_its_score_or_a_refusal_that_leads_to_it(rng):
    start, turn, paid, bonus = a_card_and_a_turn(rng)
    right = {turn.box: paid * (2 if turn.called else 1)}, bonus

    def gained(log):
        before, after = card(start, "Ann"), card(log, "Ann")
        new = {
            box: it["points"] for box, it in after["boxes"].items() if box not in before["boxes"]
        }
        return new, after["yacht_bonus"]

    for log, on_record in throws_on_record(rng, start, turn):
        sure, others = ways_to_end(rng, turn, paid, bonus, on_record)
        for way in sure:
            ended = enter(log.copy(), f"Ann {way}")
            assert gained(ended) == right, way
        saved = []  # many ways make the very same entry
        for way in others:
            try:
                ended = enter(log.copy(), rng.choice(["Ann ", "ann ", ""]) + way)
            except YachtError as refusal:
                followed = follow_each(refusal, log)
                if isinstance(refusal, AmbiguousError) and refusal.reason.code in IN_DOUBT:
                    has_let_go = "Ann keep none" in suggestions(refusal)
                    assert has_let_go or right in map(gained, followed), f"{way}: {refusal}"
            else:
                assert gained(ended) == right, f"{way}, with {on_record} on record"
                if ended.steps[-1] not in saved:
                    survives_saving(ended)
                    saved.append(ended.steps[-1])
        survives_export(ended)


WORDS = [
    *("Ann", "a", "Bob", "44441", "12345", "66666", "326", "12", "4", "3", "24", "30", "25", "0"),
    *("fours", "sixes", "threes", "yacht", "fh", "straight", "chance", "6s*", "bonus", "+100"),
    *("keep", "keep 4", "keep 6s", "fix", "fix Ann", "three", "two", "no", "called", "scratch"),
]


@given(played_logs() | st.builds(table) | st.builds(table, rules=st.just("yahtzee")), seeds)
def test_every_line_that_the_refusal_of_any_words_suggests_is_accepted(log, rng):
    for _ in range(80):
        name = rng.choice(log.game.names)
        words = rng.choices(WORDS, k=rng.randint(1, 2))
        words.insert(rng.randint(0, 1), rng.choice(["", "", *rng.sample([*FILLERS, *SYNONYMS], 1)]))
        try:
            enter(log, " ".join([rng.choice(["", name, f"fix {name}"]), *words]))
        except YachtError as refusal:
            follow_each(refusal, log)
    survives_export(log)


@pytest.mark.parametrize(
    ("lines", "command"),
    [
        ([], "score 3 threes"),
        ([], "score yacht"),
        (["33126"], "throw 326"),
        (["6s*", "66123"], "score sixes 24"),
        (["44412", "keep 444"], "score 16 fours"),
        (["6s* 12"], "fix Mary sixes 24"),
        (["leave Mary"], "throw Mary 12345"),
    ],
)
def test_in_a_shell_the_suggestions_are_commands_that_also_work_at_the_prompt(
    yacht, lines, command
):
    yacht("play", "Mary O'Brien", "Bob", stdin="\n".join(lines))
    offered = suggestions(yacht.refuses(command))
    assert offered
    for line in offered:
        program, *arguments = shlex.split(line)
        assert program == "yacht"
        yacht(*arguments)
        by_command = yacht.json()
        yacht.enter("undo", line)
        assert yacht.json() == by_command
        yacht("undo")
