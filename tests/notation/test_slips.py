"""An obvious typo is understood, and any other slip or doubtful number is refused with offers."""

import string

import pytest

from scorekeeper.engine.summary import summarise
from scorekeeper.errors import YachtError
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.transcripts import read_transcript
from tests.games import card, enter, refusal, suggestions, table
from tests.notation.test_everyday import played

NAMES = "Ann Bob Cy"


@pytest.mark.parametrize(
    ("lines", "same_as"),
    [
        *((f"44441 {typo}", "44441 fours") for typo in ("fuors", "dours", "fous", "fourrs")),
        *((f"66666 {typo}", "66666 yacht") for typo in ("yatch", "yaht", "yachy", "fivek")),
        *((f"12345 {typo}", "12345 ss") for typo in ("littel", "strait", "littel strait")),
        ("ann calls sixs / 66661 sixes", "ann 6s* / 66661 6s"),
        ("66661 sixs*", "66661 6s*"),
        ("12346 chocie", "12346 ch"),
        ("22333 ful huose", "22333 fh"),
        ("44441 4 of a knid", "44441 4k"),
        ("Bob 6s* / rolls a one, a six and three fours", "Bob 6s* / 16444"),
        ("23456 lg", "23456 bs"),
        ("33312 thres", "33312 3s"),
        ("three fivs", "fives 15"),
        ("44426 / keep fuors", "44426 / keep 444"),
        ("44441 4s / fix Ann fuors to choise", "44441 ch"),
        ("66612 s", "66612 6s"),
        ("44426 / call time", "44426 / timeup"),
        ("44426 / time up", "44426 / timeup"),
        ("23456 / reroll the 2 to 5", "23456 / keep 6"),
        ("23456 / keep all but 2-5", "23456 / keep 6"),
        ("23456 / keep five to two", "23456 / keep 2345"),
        ("add Fi / Bob 65556 / f house 22333", "add Fi / Bob 65556 / Fi 22333 fh"),
        ("Bob 12346 / a 3 6 3 3 3 four of a kind", "Bob 12346 / Ann 36333 4k"),
        ("Bob 12346 / a 3,6,3,3,3 four of a kind", "Bob 12346 / Ann 36333 4k"),
        ("66612 / six", "66612 / 6s"),
        ("66612 / scratch five", "66612 / scratch 5s"),
        ("ann44441 / bob55123", "Ann 44441 / Bob 55123"),
        ("44441 4s / fix Ann fours 16 to 12", "4s 12"),
        ("44441 4s / change Ann fours from 44441 to 44412", "44412 4s"),
        ("44426 / keep 44 / fix Ann keep 444 / 25", "44426 / keep 44 / keep 444 / 25"),
        ("add Player 2 / add Fi / join Chance", "join Player 2 / join Fi / join Chance"),
        ("4s* / fours 12", "4s* / fours 24*"),
        ("4s* / fours 40", "4s* / fours 40*"),
        ("4s* / 4s* 8", "4s* / fours 16*"),
        ("4s* / 44123 / fours 8", "4s* / 44123 / fours"),
        ("ch* / 66612 keep 666 / choice 28", "ch* / 66612 keep 666 / choice 56*"),
        ("33312 keep 333 / keep none / three fives", "33312 keep 333 / keep none / fives 15"),
        ("33312 keep 333 / two more fives / fives", "33312 keep 333 / 55 / fives"),
    ],
)
def test_lines_that_mean_the_same(lines, same_as):
    assert played(lines, NAMES).game == played(same_as, NAMES).game


@pytest.mark.parametrize(
    ("lines", "code", "offered"),
    [
        ("44426 / 41", "line_keep_unknown", ["Ann 444+41"]),
        ("44426 / 4444", "line_keep_unknown", []),
        ("44441 / 4", "line_keep_unknown", ["Ann 4444+4", "Ann fours"]),
        ("44441 / for", "line_unknown_word", []),
        ("33152 on3s", "line_unknown_word", ["Ann 33152 ones"]),
        ("as 16512", "line_unknown_word", ["Ann 16512"]),
        ("5s* / 55512 / 15", "line_keep_unknown", ["Ann 555+15", "Ann fives 30*"]),
        ("add rolled six six six", "line_no_newcomer", ["join rolled six six six"]),
        ("add done", "line_no_newcomer", ["join done"]),
        ("add Nina / un 64416", "line_unknown_word", ["Nina 64416"]),
        ("add Olivia / ok 64416", "line_whose", ["Ann 64416", "Olivia 64416"]),
        ("44426 / 444", "line_keep_unknown", ["Ann keep 444"]),
        ("44426 / five", "line_several_readings", ["Ann fives"]),
        ("44421 / just one", "line_several_readings", ["Ann ones"]),
        ("44421 / one more", "line_not_one_turn", []),
        ("44441 / keep 4444 / one more", "line_not_one_turn", []),
        ("66612 / keep two 6", "line_several_readings", ["Ann keep 66"]),
        ("44426 / four 2", "line_several_readings", ["Ann twos 8"]),
        ("44441 / fours55123", "line_unknown_word", []),
        ("4s* / 44441 / done55123", "line_unknown_word", []),
        ("44426 / 4 1", "line_keep_unknown", ["Ann 444+41"]),
        ("23455 / 6", "line_keep_unknown", ["Ann 2345+6"]),
        ("44426 / keep 44 / 41", "line_not_the_new_dice", ["Ann 444+41"]),
        ("44426 / keep 444 / 5", "line_not_the_new_dice", []),
        ("33456 / reroll 3", "line_thrown_again", ["Ann keep 3456"]),
        (
            "66612 / keep 666 and reroll the 1 and 2",
            "line_several_readings",
            ["Ann 666+12", "Ann keep 666"],
        ),
        ("23556 / keep 2 to 5", "line_no_such_face", []),
        ("23556 / keep 2-5", "line_no_such_face", []),
        (
            "44426 / keep 44 / 425 / fix ann keep 444",
            "line_thrown_since",
            ["fix Ann 444+25", "undo Ann"],
        ),
        ("44426 / keep 44 / 125 / fix ann keep 444", "line_thrown_since", ["undo Ann"]),
        ("s 12345", "line_lost_key", ["Ann 12345 little straight", "Ann 12345 sixes"]),
        ("12345 as", "line_lost_key", ["Ann 12345 little straight", "Ann 12345 ones"]),
        ("44446 s", "line_lost_key", ["Ann 44446 fours", "Ann 44446 sixes"]),
        ("22146 / 22256 / s", "line_lost_key", ["Ann twos", "Ann sixes"]),
        ("11156 s", "line_lost_key", ["Ann 11156 ones", "Ann 11156 sixes"]),
        ("33366 s", "line_lost_key", ["Ann 33366 threes", "Ann 33366 sixes"]),
        ("66123 s", "line_lost_key", ["Ann 66123 sixes", "Ann 66123 threes"]),
        ("23456 is", "line_lost_key", ["Ann 23456 big straight", "Ann 23456"]),
        ("12346 y", "line_rough_zero", ["Ann 12346 yacht"]),
        ("scratch y", "line_rough_zero", ["Ann yacht 0"]),
        ("12356 fuors", "line_rough_zero", ["Ann 12356 fours"]),
        ("12346 / yatch", "line_rough_zero", ["Ann yacht"]),
        ("44441 4s / fix Ann 4s to y", "line_rough_zero", ["fix Ann fours to yacht"]),
        ("55566 fixes", "line_unknown_word", ["Ann 55566 fives", "Ann 55566 sixes"]),
        ("Anne 44441 4s", "line_unknown_word", ["Ann 44441 fours"]),
        ("Ann 44441 4s / Bbo 12345", "line_unknown_word", ["Bob 12345"]),
        ("Bob 12345 / and 44441 4s", "line_whose", ["Bob 44441 fours", "Ann 44441 fours"]),
        ("44426 / kep 444", "line_unknown_word", ["Ann keep 444"]),
        ("cal sixes", "line_unknown_word", ["Ann call sixes"]),
        ("fours8", "line_unknown_word", ["Ann fours 8", "Ann call fours"]),
        ("44441 4s8", "line_unknown_word", ["Ann 44441 fours", "Ann 44441 fours called"]),
        ("ann3 ones*", "line_unknown_word", ["Ann call ones", "Ann ones 6*"]),
        ("Bob 66612 / keep c66", "line_unknown_word", []),
        ("44441 for", "line_not_one_turn", []),
        ("44426 keep 44 / 012 fours", "bad_face", []),
        ("4s* / fours 8", "line_doubled_or_not", ["Ann fours 8*", "Ann fours 16*"]),
        ("4s* / score 8", "line_doubled_or_not", ["Ann fours 8*", "Ann fours 16*"]),
        ("4s* / 8 points", "line_doubled_or_not", ["Ann fours 8*", "Ann fours 16*"]),
        (
            "ann calls choice / choice 30",
            "line_doubled_or_not",
            ["Ann choice 30*", "Ann choice 60*"],
        ),
        (
            "ann 51234 5s* / fix ann fives 20",
            "line_doubled_or_not",
            ["fix Ann fives 20*", "fix Ann fives 40*"],
        ),
        (
            "51234 5s* / fix Ann 5s to ch 20",
            "line_doubled_or_not",
            ["fix Ann fives to choice 20*", "fix Ann fives to choice 40*"],
        ),
        (
            "44441 4s / fix Ann 4s 16 to ch",
            "line_several_readings",
            ["fix Ann fours to choice 16", "fix Ann fours to choice"],
        ),
        ("33312 / keep 333 / three fives", "line_beyond_the_keep", ["Ann keep none"]),
        ("33312 / keep 333 / big straight 30", "line_beyond_the_keep", ["Ann keep none"]),
        ("33312 / keep 333 / got a big straight", "line_beyond_the_keep", ["Ann keep none"]),
        ("33312 / keep 333 / threes 0", "line_beyond_the_keep", ["Ann keep none"]),
        ("add 12 to sixes", "line_no_newcomer", ["join 12 to sixes"]),
        ("add Ann 12", "line_no_newcomer", ["join Ann 12"]),
        ("add full house", "line_no_newcomer", ["join full house"]),
        ("add bonus", "line_no_newcomer", ["join bonus"]),
        ("add 35", "line_name_like_dice", []),
        ("so", "line_no_entry", []),
        ("bob ok", "line_player_alone", []),
    ],
)
def test_a_refusal_and_its_offers(lines, code, offered):
    refused = refusal(lines, NAMES)
    assert (refused.reason.code, suggestions(refused)) == (code, offered)


def test_a_name_that_is_also_filler_is_never_passed_over():
    assert card(played("three fives for Will", "Ann Will"), "Will")["total"] == 15
    assert refusal("44441 4s Will", "Ann Will").reason.code == "line_not_one_turn"


def one_slip_from(word):
    for at in range(len(word) + 1):
        yield word[:at] + word[at + 1 :]
        yield word[:at] + word[at + 1 : at + 2] + word[at : at + 1] + word[at + 2 :]
        for key in string.ascii_lowercase:
            yield from (word[:at] + key + word[at:], word[:at] + key + word[at + 1 :])


@pytest.mark.parametrize(
    ("dice", "box"),
    [
        ("11123", "ones"),
        ("33345", "threes"),
        ("44456", "fours"),
        ("55566", "fives"),
        ("12346", "choice"),
    ],
)
def test_no_slip_in_a_boxs_name_scores_another_box_and_nearly_all_are_understood(dice, box):
    game, typos, found = table(NAMES).game, set(one_slip_from(box)) - {"fouro", "fourk"}, []
    for typo in typos:
        try:
            found.append(read_line(f"{dice} {typo}", game).box.key)
        except YachtError:
            continue
    assert set(found) == {box}
    assert len(found) > 0.95 * len(typos)


@pytest.mark.parametrize(
    "line",
    [
        *("33345 three of a kind", "33345 3 of a kind", "33345 3k", "33345 3oak", "33345 7s"),
        *("33445 two pairs", "33445 pair", "33445 two of a kind", "66666 six of a kind"),
        *("Bob goes", "Bob is done", "Bob wins", "Bob loses", "Ann bonus"),
        *("12345 full straight", "12345 sevens", "Sam 44441 4s", "leave Al", "hello", "oops"),
    ],
)
def test_no_far_fetched_offer(line):
    assert suggestions(refusal(line)) == []


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("Ann call fours\nAnn fours 8   # 16 points", 16),
        ("Ann call fours\nAnn score 8   # 8 points", 8),
        ("Ann 33312\nAnn keep 333\nAnn fives 15   # 15 points", 15),
        ("Ann 44441 fours\nfix Ann fours --points 16 --to choice", 16),
        ("Ann 51234 fives called   # 10 points\nfix Ann fives --points 20", 40),
    ],
)
def test_an_earlier_releases_export_replays_with_the_points_that_it_notes(lines, total):
    game = read_transcript(f"players: Ann\n{lines}").log.game
    assert summarise(game)["players"][0]["total"] == total


@pytest.mark.parametrize("word", ["total", "scores", "leaderboard"])
def test_other_words_for_the_standings(yacht, word):
    yacht("play Ann Bob", stdin="6s*\n66123")
    before = yacht.saves()
    assert yacht.json(word) == yacht.json("standings")
    assert yacht("standings").out in yacht("play", stdin=word).out
    assert yacht.saves() == before


def test_scores_with_more_words_is_still_a_verb(yacht):
    yacht("play Ann Bob", stdin="scores 12 in fours")
    assert card(enter(table(), "4s 12"), "Ann") == yacht.player("Ann")


@pytest.mark.parametrize(
    ("word", "is_typo"), [("scoer", True), ("remove", False), ("hunting", False)]
)
def test_a_mistyped_command_in_a_shell_gets_no_far_fetched_suggestion(yacht, word, is_typo):
    result = yacht.attempt(word)
    assert (result.code, "did you mean" in result.err.lower()) == (2, is_typo)


def test_the_last_new_die_is_not_taken_for_the_start_of_a_box():
    assert card(played("55123 keep 55 / 3 4 1 pair", rules="yatzy"), "Ann")["total"] == 10
