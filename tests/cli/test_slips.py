"""Slips at the real prompt: the keys, the screen, the words for a plain terminal, a whole game."""

import random
import re

import pytest

from tests.cli.test_keeping_up import EIGHT
from tests.naive import BOXES, CALLS, naive_score
from tests.running import unframed
from tests.terminal import BACKSPACE, CTRL_C, CTRL_D, CTRL_U, LEFT, UP, Terminal

END, HOME, DELETE, ESCAPE = "\x1b[F", "\x1b[H", "\x1b[3~", "\x1b"


@pytest.fixture
def table():
    with Terminal("play", "Ann", "Bob", "Cy") as terminal:
        terminal.wait_for("Ann>")
        yield terminal


def printed_on_leaving(terminal):
    text = terminal.received.decode().rpartition("\x1b[?1049l")[2]
    return " ".join(unframed(re.sub(r"\x1b\[[\d;?]*\w", "", text)).split())


@pytest.mark.parametrize(
    "keys", [END + BACKSPACE * 3 + "1 4s", LEFT * 3 + "1", HOME + "1", CTRL_U + "4s 16"], ids=repr
)
def test_an_edit_mends_the_open_line_and_lets_the_others_in(table, keys):
    table.enter("4444 4s\r55512 5s\r66612 6s", "If dropped: Ann 15 in Fives; Bob 18 in Sixes")
    assert (table.lines[-1], table.received.count(b"\a")) == ("Ann> 4444 4s", 3)
    table.type(keys, "mend the line: Ann scores 16")
    table.enter("", "Round 2 of 12")
    assert table.row("Total") == ["16", "15", "18"]
    assert all(f"{name} scores" in table.text for name in ("Ann", "Bob", "Cy"))


@pytest.mark.parametrize("keys", [END + CTRL_U, BACKSPACE * 4], ids=repr)
def test_the_next_throw_does_not_overtake_once_the_open_line_is_erased(table, keys):
    table.enter("44426\r4441\rfours\r55123", "unsaved (2)")
    table.enter(f"{keys}55512\rfives", "unsaved (4)")
    table.enter(f"{keys}44441", "Bob scores 15")
    assert table.row("Total") == ["16", "15", "0"]


def test_a_recalled_line_is_no_edit(table):
    table.enter("4444 4s\r55512 5s", "unsaved (1)")
    table.type(UP, "Enter → wait")
    table.enter("", "unsaved (2)")


def test_tab_goes_through_the_offers_and_blind_typing_still_replaces_one(table):
    table.enter("call 6s\r55512 5s\r66612 6s", "unsaved (1)")
    offers = [line.split("#")[0].strip() for line in table.lines if "   # if " in line]
    assert len(offers) == 3
    for offer in (*offers, offers[0]):
        table.type("\t", lambda offer=offer: table.lines[-1] == f"Ann> {offer}")
    table.enter("11123 1s", "unsaved (2)")
    table.enter("\t", "Round 2 of 12")
    assert table.row("Total") == ["30", "18", "3"]


@pytest.mark.parametrize("key", [DELETE, ESCAPE], ids=repr)
def test_delete_or_escape_drops_the_open_line(table, key):
    table.enter("4444 4s\r55512 5s", "unsaved (1)")
    table.type("123", "Ann> 123")
    table.type(ESCAPE, "Ann> 4444 4s")
    table.type(key, "Dropped: 4444 4s")
    assert (table.row("Total"), table.lines[-1]) == (["15", "0", "0"], "Bob>")


def test_tab_with_no_offer_leaves_the_open_line_as_it_was(table):
    table.enter("4k12344x", "Refused")
    table.enter("\t55512 5s", "unsaved (1): 55512 5s")
    table.type(f"\t{DELETE}", "Dropped: 4k12344x")
    assert table.row("Total") == ["15", "0", "0"]


def test_chatter_leaves_the_input_empty(table):
    table.enter("why", "Refused")
    assert table.lines[-1] == "Ann>"


def test_the_open_line_stays_in_view_through_a_report_news_and_the_bell(table, yacht):
    table.enter("4444 4s\r55512 5s\rrules", "Enter shows the card")
    assert "Refused: 4444 4s" in table.text
    table.enter("", "Little Straight · ·")
    yacht("score Cy 66612 6s")
    table.wait_for("Cy scores 18")
    assert "Refused: 4444 4s" in table.text
    table.enter("timer 0.05", "call time, once")
    table.enter("", "unsaved (2): 55512 5s; timeup")
    assert "Refused: 4444 4s" in table.text


def test_the_bell_does_not_hide_an_open_line_that_has_offers(table):
    table.enter("13644\r66354\r66351\r55441\r44525", "unsaved (1)")
    table.enter("timer 0.05", "call time, once")
    assert "Refused: 55441" in table.text


def test_eight_players_and_a_hundred_waiting_lines_fit_80_by_24():
    with Terminal("play", *EIGHT) as table:
        table.wait_for("Ann>")
        table.enter("\r".join(["call 6s", "55512 5s", *["12346", "1s"] * 50]), "unsaved (100)")
        assert table.row("Ones") == ["·"] * 8
        assert table.row("Total") == ["0"] * 8
        assert (table.text.count("# if"), "If dropped:" in table.text) == (3, True)


@pytest.mark.parametrize("keys", ["quit\r", CTRL_C, CTRL_D], ids=repr)
def test_leaving_names_the_lines_that_were_never_entered(table, keys):
    table.enter("4444 4s\rnew Di", "1 line never entered: 4444 4s")
    table.enter("5555 5s\r66612 6s", "unsaved (1)")
    assert table.finish(keys) == 0
    assert printed_on_leaving(table).endswith("3 lines never entered: 4444 4s 5555 5s 66612 6s")


def test_a_plain_terminal_has_words_for_the_same(yacht):
    with Terminal("play", "Ann", "Bob", "Cy", env={"TERM": "dumb"}, columns=36) as table:
        table.wait_for("Ann>")
        table.enter("call 6s\r55512 5s", "or drop.")
        offers = [line for line in table.lines if re.match(r"  offer [ab]: fix ", line)]
        assert len(offers) == 2
        assert not any("#" in line for line in table.lines)
        table.enter("offer b\r6661 6s\r11123 1s", "If dropped: Bob 3 in Ones")
        table.enter("mend 66612 6s\r2222 2s\r33312 3s\rdrop", "Ann scores 9")
        table.enter("4444 4s", "Refused: 4444 4s")
        assert table.finish(CTRL_D) == 0
        assert "1 line never entered: 4444 4s" in table.words
    assert [yacht.player(name)["total"] for name in ("Ann", "Bob", "Cy")] == [24, 18, 3]


HANDS = "11123 22254 33316 44425 55551 66632 33555 26666 12345 23456 56646 22222"
GOOD_HANDS = dict(zip(BOXES, HANDS.split(), strict=True))
BOX_ORDERS = {"Ann": BOXES, "Bob": BOXES[3:] + BOXES[:3], "Cy": BOXES[::-1], "Di": BOXES}


def a_wrong_die(line):
    return f"{line[:-1]}7"


def a_missing_die(line):
    return line[:-1]


def an_extra_die(line):
    return f"{line}3"


def a_mangled_box(line):
    return f"{line[:-2]}qq{line[-2:]}"


def a_mangled_name(line):
    return f"Qnn {line}"


def retyped(slip, right):
    return f"{right}\r"


def dropped_and_retyped(slip, right):
    return f"oops\r{right}\r"


def rubbed_out(slip, right):
    return f"{BACKSPACE * len(slip)}{right}\r"


def cleared(slip, right):
    return f"{CTRL_U}{right}\r"


def in_words(slip, right):
    return f"mend {right}\r"


SLIPS = [  # for each round but the last: whose, which line of the turn, how, and how much later
    ("Ann", -2, a_wrong_die, retyped, 0),
    ("Bob", -2, a_missing_die, rubbed_out, 3),
    ("Cy", -1, a_mangled_box, cleared, 4),
    ("Ann", -3, an_extra_die, in_words, 9),
    ("Di", -2, a_mangled_name, dropped_and_retyped, 0),
    ("Ann", 0, a_mangled_box, rubbed_out, 6),
    ("Bob", -4, a_missing_die, retyped, 0),
    ("Cy", -2, a_wrong_die, in_words, 2),
    ("Bob", -3, a_mangled_name, cleared, 7),
    ("Ann", -1, a_mangled_box, rubbed_out, 12),
    ("Di", -4, an_extra_die, cleared, 1),
]


def test_a_whole_game_of_four_with_a_slip_in_every_round_ends_in_the_right_standings():
    chance, totals = random.Random(4), dict.fromkeys(BOX_ORDERS, 0)

    def turn(name, number):
        """Its lines. Ann and Cy get the same good hands, and call the same box."""
        box = BOX_ORDERS[name][number]
        throws = ["".join(chance.choices("123456", k=5)) for _ in range(3)]
        is_good = name in ("Ann", "Cy")
        throws[-1] = GOOD_HANDS[box] if is_good else throws[-1]
        is_called = box == ("sixes" if is_good else "fives")
        totals[name] += naive_score(list(map(int, throws[-1])), box, CALLS) * (1 + is_called)
        return [f"call {box}"] * is_called + [*throws, box]

    with Terminal("play", *BOX_ORDERS, "--timer", "--seconds", "600") as table:
        table.wait_for("start the clock")
        for number, (who, which, slip_of, mend, delay) in enumerate(SLIPS):
            lines = []
            for name in BOX_ORDERS:
                own = turn(name, number)
                if name == who:
                    at = len(lines) + which % len(own)
                lines += own
            slip, mended_at = slip_of(lines[at]), at + 1 + delay
            table.enter("\r".join(["", *lines[:at], slip]), f"Refused: {slip}")
            if delay:
                table.enter("\r".join(lines[at + 1 : mended_at]), f"unsaved ({delay})")
            rest = "".join(f"{line}\r" for line in lines[mended_at:])
            table.type(mend(slip, lines[at]) + rest, f"ready Round {number + 2}")

        *lines, last_throw, _ = [line for name in BOX_ORDERS for line in turn(name, 11)]
        table.enter("\r".join([*lines, a_wrong_die(last_throw), "timer 0.05"]), "call time, once")
        table.enter("", "unsaved (1): timeup")
        table.enter(BACKSPACE + last_throw[-1], "Ann (tie-break)>")
        table.enter("Ann 7\rCy 5", "unsaved (1)")
        table.enter(BACKSPACE + "3", "Cy wins")
        assert table.finish("quit\r") == 0
    printed = printed_on_leaving(table)
    assert totals["Ann"] == totals["Cy"] > max(totals["Bob"], totals["Di"])
    third, fourth = sorted(["Bob", "Di"], key=totals.get, reverse=True)
    standings = re.findall(r"\b(\d) (Ann|Bob|Cy|Di) (\d+)", printed)
    assert standings[-4:] == [
        (str(place), name, str(totals[name]))
        for place, name in enumerate(["Cy", "Ann", third, fourth], start=1)
    ]
    assert "never entered" not in printed
