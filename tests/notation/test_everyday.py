"""Keeps, counts, points and everyday words, each with the right result."""

import pytest

from scorekeeper.cli.prompt.typed_commands import typed_command
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import AmbiguousError, YachtError
from scorekeeper.notation.transcripts import read_transcript
from scorekeeper.notation.words import SYNONYMS, VERBS
from scorekeeper.reasons import Reason
from tests.games import card, enter, refusal, suggestions, table, tied
from tests.replaying import survives_export
from tests.running import unframed


def played(lines, names="Ann Bob", rules="calls"):
    log = enter(table(names, rules), *lines.split(" / "))
    survives_export(log)
    return log


@pytest.mark.parametrize(
    ("lines", "same_as"),
    [
        *(
            (f"33126 / {keep} / 326", "33126 / keep 33 / 33+326")
            for keep in (
                "Ann keep 33",
                "keep 3 3",
                "keep 3s",
                "keep threes",
                "hold 33",
                "a keeps 33",
            )
        ),
        ("33126 / keep the pair of threes", "33126 / keep 33"),
        ("33126 / keep two 3s and the six", "33126 / keep 336"),
        ("33126 / keep 33 / 33326", "33126 / keep 33 / 33+326"),
        ("33126 keep threes", "33126 / keep 33"),
        ("33126 / kept 33 and rolled 3 2 6", "33126 / 33+326"),
        ("33126 / keep 33 / timeup Ann 326", "33126 / keep 33 / timeup Ann 33+326"),
        ("33126 / 33+326 / fix Ann 325", "33126 / 33+325"),
        ("33126 / keep 33 / oops", "33126"),
        ("33126 / keep 33 / keep 6 / undo Ann", "33126 / keep 33"),
        ("33126 / keep 33 / 326 / undo Ann", "33126 / keep 33"),
        ("33126 / keep 33 / 326 3s / undo Ann", "33126 / keep 33"),
        ("33126 / keep 33 / fix Ann 44126", "44126"),
        ("44441 / keep 4444 / got a four", "44441 / keep 4444 / 4"),
        ("44412 / keep 444 / two more fours", "44412 / keep 444 / 44"),
        ("44441 / keep 4444 / one more four", "44441 / keep 4444 / 4"),
        ("Bob 44426 / keep 444 / a 4 and a 2", "Bob 44426 / keep 444 / 42"),
        ("Bob 44446 / keep 4s / a four", "Bob 44446 / keep 4s / 4"),
        ("23451 / keep 2 to 5", "23451 / keep 2345"),
        ("12346 / keep 1-4", "12346 / keep 1234"),
        ("66521 / keep just one six", "66521 / keep 6"),
        ("66521 / keep 66 / 642 / keep another six", "66521 / keep 66 / 642 / keep 666"),
        ("44421 / keep all but the 1", "44421 / keep 4442"),
        *(
            (f"66612 / {line}", "66612 / keep 666")
            for line in (
                "throw the one and the two again",
                "Ann rolls the 2 and the ones again",
                "a rerolls her 1 and 2",
                "keep the sixes and reroll the rest",
                "Ann saves the sixes",
            )
        ),
        ("12346 / throw the six again", "12346 / keep 1234"),
        ("66611 / I roll the two ones again", "66611 / keep 666"),
        ("22263 / rolled three twos", "22263 / twos"),
        ("22263 / Ann threw three twos", "22263 / twos"),
        ("22263 / 22261 / 22263 / throw 3 twos", "22263 / 22261 / 22263 / twos"),
        ("66612 reroll ones", "66612 / keep 6662"),
        ("66612 / keep 666 / 61 / throw the one", "66612 / keep 666 / 61 / keep 6666"),
        ("66612 / keep 666 / throw the three sixes", "66612 / keep 666 / keep 12"),
        ("23451 / keep 2345 / rolled the six", "23451 / keep 2345 / 6"),
        ("66612 / keep 666 / rolled 1 2", "66612 / keep 666 / 666+12"),
        ("66612 / keep 666 / rerolled 6 1", "66612 / keep 666 / 666+61"),
        ("for sixes I rolled 66612", "66612 sixes"),
        ("called sixes and rolled 66612", "66612 sixes*"),
        ("44412 / keep 444 / rolled a 4 and rolled a 2", "44412 / keep 444 / 42"),
        ("55566 / rolled the full house", "55566 / fh"),
        ("6s* / 66123 / that's it", "6s* / 66123 / score"),
        ("three fives for Bob", "Bob fives 15"),
        ("a 4s 12 / b 4s 8 / oops Ann", "a 4s 12 / b 4s 8 / undo Ann"),
        ("b12345 / a44441 4s", "b 12345 / a 44441 4s"),
        ("Ann rolled 4 4 4 2 6", "44426"),
        ("now Bob rolls three fours, a two and a six", "Bob 44426"),
        ("I got four four four two six", "44426"),
        ("1 4 4 4 4 fours", "44441 4s"),
        ("44441 for 16 in fours", "44441 4s"),
        ("11123 on", "11123 ones"),
        ("cross out yacht / Bob strikes the ones", "scratch yacht / Bob scratch ones"),
        ("12346 cross out yacht", "12346 yacht"),
        ("12345 / 12346 / back", "12345"),
        ("6s* / 66123 / scratch that", "6s* / 66123 / undo"),
        ("4s 12 / change Ann's fours to 16", "4s 16"),
        ("4s 12 / correct Ann four fours", "4s 16"),
        ("remove Bob", "leave Bob"),
        ("Bob left / Bob is back", "leave Bob / join Bob"),
        ("6s* / 66123 / done", "6s* / 66123 / score"),
        ("6s* / Ann 66123 done", "6s* / 66123 6s"),
        ("12345 / straight", "12345 / ss"),
        ("12346 / keep 1234 / rolled five", "12346 / keep 1234 / 5"),
        ("6s* / 66123 / Ann sticks", "6s* / 66123 / score"),
        ("Bob 44412 / a fh 19", "Bob 44412 / Ann fh 19"),
        ("Ann 33322 / Bob 12346 / a full house", "Ann 33322 / Bob 12346 / Ann fh"),
        ("5k* / 55512 / keep 555 / done", "5k* / 55512 / keep 555 / scratch yacht"),
        ("23456 straight", "23456 bs"),
    ],
)
def test_lines_that_mean_the_same(lines, same_as):
    assert played(lines).game == played(same_as).game


@pytest.mark.parametrize(
    ("lines", "throws"),
    [
        ("33126 / keep 33 / 33445", [None, (3, 3)]),
        ("33126 / keep 33 / 12445", [None, None]),
        ("33126 / keep 33 / keep 6 / 6662", [None, (6,)]),
        ("33126 / keep none / 12445", [None, ()]),
    ],
)
def test_a_keep_is_recorded_with_the_next_throw_only_if_that_holds_it(lines, throws):
    player = played(lines).game.players[0]
    assert ([throw.kept for throw in player.throws], player.kept) == (throws, None)


def test_dice_that_fall_the_same_way_after_a_keep_are_another_throw():
    (turn,) = played("44412 / keep 444 / 25 / keep 444 / 2 5 fours").game.players[0].turns
    assert len(turn.throws) == 3


@pytest.mark.parametrize(
    ("lines", "box", "points"),
    [
        *((line, "fives", 15) for line in ("three fives", "3 fives", "3 5s", "3x5", "fives three")),
        ("no fives", "fives", 0),
        ("one six", "sixes", 6),
        ("nothing in ones", "ones", 0),
        ("pair of sixes", "sixes", 12),
        ("51234 / five points in fives", "fives", 5),
        ("22456 / four in twos", "twos", 4),
        ("4x4", "fours", 16),
        ("three fives for 15", "fives", 15),
        ("three sixes*", "sixes", 36),
        ("12 fours", "fours", 12),
        *((f"4 {word} fours", "fours", 4) for word in ("in", "for", "on", "points")),
        ("fours 4", "fours", 4),
        ("44441 / 4 fours", "fours", 16),
        ("41235 / 4 fours", "fours", 4),
        ("22135 / 4 twos", "twos", 4),
        ("22225 / 4 twos", "twos", 8),
        ("44441 / 4 points fours", "fours", 4),
        ("6s* / 66123 / 66124 / 66125 / sixes 24", "sixes", 24),
        ("6s* / 66123 / sixes 48*", "sixes", 48),
        ("6s* / 66123 / sixes 36", "sixes", 36),
        ("6s* / 66123 / score 48*", "sixes", 48),
        ("6s* / 48*", "sixes", 48),
        ("6s* / 66123 / sixes 12", "sixes", 24),
        ("44412 / keep 444 / 12 fours", "fours", 12),
        ("44441 / keep 4444 / 2 fours", "fours", 16),
        ("44123 / keep 44 / three fours", "fours", 12),
        ("44412 / keep 444 / rolled 16 fours", "fours", 12),
        ("44412 / keep 444 / fours", "fours", 12),
        ("Ann has large straight", "big_straight", 30),
        ("yahtzee!", "yacht", 50),
        ("44441 / got a yacht", "yacht", 50),
    ],
)
def test_counts_and_points(lines, box, points):
    found = card(played(lines), "Ann")["boxes"]
    assert {key: turn["points"] for key, turn in found.items()} == {box: points}


@pytest.mark.parametrize(
    ("lines", "offered"),
    [
        ("Ann 3 threes", "Ann threes 3|Ann threes 9"),
        ("four in twos", "Ann twos 4|Ann twos 8"),
        ("44446 / keep 4444 / rolled one 4", "Ann 4444+4 ones|Ann fours 20|Ann 4444+4"),
        ("44426 / keep 444 / rolled two fours", "Ann fours 20|Ann 444+44|Ann keep none"),
        ("12346 / throw sixes", "Ann keep 1234|Ann sixes"),
        ("66611 / reroll two ones", "Ann keep 666|Ann ones 2"),
        ("reroll two sixes", "Ann sixes 12"),
        ("Ann rerolls two sixes", "Ann sixes 12"),
        ("re-roll Bob a pair of ones", "Bob ones 2"),
        ("b rerolled 2 sixes", "Bob sixes 12"),
        ("throw two fours again", "Ann fours 8"),
        ("reroll yacht", "Ann yacht 50"),
        ("two fours again", "Ann fours 8"),
        ("66611 / Ann threw two ones again", "Ann keep 666|Ann ones 2"),
        ("66611 / the ones again", "Ann keep 666|Ann ones"),
        ("55612 / keep 55 / got three fives", "Ann fives 15|Ann fives 25|Ann 55+555"),
        ("5 fives", "Ann fives 5|Ann fives 25"),
        ("44412 / 4 fours", "Ann fours 4|Ann fours 16"),
        ("41235 / keep 4 / got 4 fours", "Ann fours 4|Ann fours 16|Ann fours 20|Ann 4+4444"),
        ("55512 / keep 555 / yacht", "Ann yacht 50|Ann yacht 0"),
        ("66612 / keep 666 / two and four sixes", "Ann 26666|Ann 666+24 sixes"),
        ("Bob 55512 / keep 555 / a yacht!", "Bob yacht 50|Ann yacht 50"),
        ("Ann 12346 / Bob 33322 / a full house", "Bob full house|Ann full house"),
        ("44441 / fours 4", "Ann fours|Ann fours 4 points"),
        ("Ann calls sixes / 66123 / sixes 24", "Ann sixes|Ann sixes 48*"),
        ("ch* / 12345 / score 30", "Ann choice|Ann choice 60*"),
        ("44412 / keep 444 / 16 fours", "Ann 444+16 fours|Ann fours 16 points"),
        ("44412 / keep 444 / two sixes", "Ann sixes 12 points|Ann 444+66"),
        ("44412 / keep 444 / no fours", "Ann fours 12 points|Ann keep none"),
        ("44441 / keep 4444 / six", "Ann 4444+6|Ann sixes 0"),
        ("4s 12 / fix Ann 4 fours", "fix Ann fours 4|fix Ann fours 16"),
        ("6s* 12 / fix Ann sixes 24", "fix Ann sixes 48*"),
    ],
)
def test_two_readings_are_refused_with_the_line_for_each(lines, offered):
    refused = refusal(lines)
    assert (type(refused), suggestions(refused)) == (AmbiguousError, offered.split("|"))


@pytest.mark.parametrize(
    ("lines", "code", "offered"),
    [
        ("33126 / Ann 326", "line_keep_unknown", ["Ann 33+326"]),
        ("33126 / Ann 326 3s", "line_impossible_points", ["Ann 33+326 threes"]),
        ("33126 / keep 33 / 32", "line_not_the_new_dice", []),
        ("66612 / throw 1 2 again", "line_thrown_again", ["Ann keep 666"]),
        ("66612 / throw the two fours again", "line_not_among", []),
        ("throw the sixes again", "line_nothing_to_throw_again", []),
        (
            "11111 / 22222 / 66123 / roll the 1",
            "keep_after_last_throw",
            ["Ann choice", "Ann sixes"],
        ),
        ("66612 / keep 666 / no more sixes", "line_no_box_chosen", ["Ann sixes 18"]),
        ("66612 / Bob 33312 / keep 666", "cannot_keep", ["Ann keep 666"]),
        ("66612 keep 666 / Bob 5s* / 61", "line_too_few_dice", ["Ann 666+61"]),
        ("66612 keep 666 / Bob 5s* / 61 sixes", "line_impossible_points", ["Ann 666+61 sixes"]),
        ("6s* / 66612 / Ann made it", "line_needs_dice_or_a_box", ["Ann sixes"]),
        ("44412 / keep 4 / fix keep 44", "line_fix_whose", ["Ann keep 44"]),
        ("44426 fours / no that was Bob", "line_correction", ["fix Ann fours to Bob"]),
        ("44426 fours / that was Bob's", "line_correction", ["fix Ann fours to Bob"]),
        ("keep 33", "no_throw_to_keep", []),
        ("33126 / keep 4s", "line_no_such_face", []),
        ("33126 / keep 333", "cannot_keep", ["undo Ann"]),
        ("12345 / keep all", "keep_ends_turn", ["Ann little straight", "Ann choice"]),
        ("11111 / 22222 / 66123 / keep 66", "keep_after_last_throw", ["Ann choice", "Ann sixes"]),
        ("fives 3", "line_impossible_points", ["Ann fives 15"]),
        ("three fives for 10", "line_other_points", ["Ann fives 15"]),
        ("33312 / got a full house", "line_final_dice", []),
        ("33312 / keep 333 / full house", "line_final_dice", ["Ann full house 0"]),
        ("Ann rolls for a yacht", "line_only_a_hope", ["Ann call yacht"]),
        ("12345 / no yacht", "line_no_box_chosen", ["Ann yacht 0"]),
        ("bs* / 23455 / got it", "line_needs_dice_or_a_box", ["Ann big straight 60*"]),
        ("44412 / keep 444 46", "cannot_keep", ["Ann 44446", "undo Ann"]),
        ("44123 / keep 44 / got two more fours", "line_not_the_new_dice", ["Ann fours 16"]),
        ("12346 / straight", "line_several_boxes", ["Ann little straight", "Ann big straight"]),
        ("6s* / got 12", "line_too_few_dice", ["Ann sixes 12*", "Ann sixes 24*"]),
        ("twelve in fours", "line_unknown_word", []),
        ("full house fives over twos", "line_unknown_word", []),
        ("change rules to yatzy", "line_fix_the_rules", []),
        ("44426 fours / no, sixes", "line_correction", ["fix Ann fours to sixes"]),
        ("44426 fours / oops 44442", "line_correction", ["fix Ann fours 44442"]),
        ("44426 fours / oops, that was Bob", "line_correction", ["fix Ann fours to Bob"]),
        ("44426 fours / oops I meant choice", "line_correction", ["fix Ann fours to choice"]),
        ("44426 fours / sorry, 16", "line_correction", ["fix Ann fours 16"]),
        ("44426 fours / make that four fours", "line_correction", ["fix Ann fours 16"]),
        ("44426 fours / change that to 16", "line_fix_whose", ["fix Ann fours 16"]),
        ("44426 fours / change fours to 16", "line_fix_whose", ["fix Ann fours 16"]),
        ("3s 9 / b 1s 1 / 4s 8 / change threes to 12", "line_fix_whose", ["fix Ann threes 12"]),
        ("44446 / keep 4444 / 3 / oops 2", "line_correction", ["fix Ann 4444+2"]),
        ("6s* / sorry fives", "line_correction", ["fix Ann call fives"]),
        ("Bob 12345 / Bob back", "line_unknown_word", []),
    ],
)
def test_a_refusal_gives_its_cause_and_the_likely_mend(lines, code, offered):
    refused = refusal(lines)
    assert (refused.reason.code, suggestions(refused)) == (code, offered)


NAMES = ["Grandma May", "Bjørn", "Bjornsen", "Zoë", "Mary-Lou Brown", "Nora", "Takeo", "A1"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *(("May", "Grandma May"), ("grandma", "Grandma May"), ("bjorn", "Bjørn"), ("zoe", "Zoë")),
        *(("lou", "Mary-Lou Brown"), ("Brown", "Mary-Lou Brown"), ("m", "Mary-Lou Brown")),
        *(("no", "Nora"), ("a1", "A1"), ("'Grandma May'", "Grandma May")),
    ],
)
def test_any_word_of_a_name_is_that_player(typed, name):
    assert card(played(f"{typed} 44441 4s", NAMES), name)["total"] == 16


def test_a_name_may_lose_its_apostrophe():
    assert card(played("obrien 44441 4s", ["Ann", "O'Brien"]), "O'Brien")["total"] == 16


def test_a_second_yahtzee_after_a_keep_is_shown_its_box():
    refused = refusal("yahtzee 50 / 66612 / keep 666 / yahtzee!", "Ann", "yahtzee")
    assert suggestions(refused) == ["Ann 666+66 sixes"]


def test_a_tie_break_die_is_mended_with_undo():
    with pytest.raises(YachtError) as refused:
        enter(tied("Mum Dad"), "mum 2", "fix mum 6")
    assert refused.value.reason.code == "line_fix_a_tie_break"


def test_a_whole_name_wins_and_a_word_that_fits_two_is_refused():
    assert card(played("ann 44441 4s", ["Mary Ann", "Ann"]), "Ann")["total"] == 16
    refused = refusal("may 44441 4s", ["Grandma May", "Maya"])
    assert refused.reason.values["players"] == ["Grandma May", "Maya"]
    assert suggestions(refused) == ["Grandma May 44441 fours", "Maya 44441 fours"]


@pytest.mark.parametrize(("line", "name"), [("no fives", "Nora"), ("take fives", "Takeo")])
def test_an_everyday_word_that_starts_a_name_is_never_guessed_at(line, name):
    first = card(played(f"55123 / {line}", NAMES), "Grandma May")
    assert list(first["boxes"]) == ["fives"]
    assert refusal(f"{name} 55123 / May 55123 / {line}", NAMES).reason.code == "line_whose"


@pytest.mark.parametrize("line", ["a 44441 4s", "i 4s 12", "a44441"])
def test_an_initial_that_fits_nobody_is_not_taken_for_filler(line):
    assert refusal(line, "Bob Cy").reason == Reason("line_unknown_word", text=line[0])


def test_the_word_i_is_not_taken_for_ian():
    assert refusal("Theo 44426 / I got 44441", "Ian Theo").reason.code == "line_whose"
    assert card(played("Theo 44426 / i 44441 4s", "Ian Theo"), "Ian")["total"] == 16


def test_a_pair_could_be_either_box_on_a_card_with_one_pair():
    offered = suggestions(refusal("66552 / a pair of sixes", "Bob", "yatzy"))
    assert offered == ["Bob one pair 12", "Bob sixes 12"]


def test_too_few_dice_after_an_initial_do_not_go_to_whoever_has_a_keep():
    assert refusal("44412 / keep 444 / c 22", "Ann Cy").reason.code == "line_too_few_dice"


def test_a_word_of_a_name_finds_the_players_record(yacht):
    yacht("import -", stdin="set: boxes=1s,2s,3s,4s,5s,6s\nplayers: Grandma May\n" + ONE_OF_EACH)
    assert yacht.json("stats May")[0]["form"] == [21]


ONE_OF_EACH = "\n".join(f"1x{face}" for face in range(1, 7))


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("mum 2 dad 6", [[2], [6]]),
        ("dad rolled 4", [[], [4]]),
        ("Mum got a four and Dad threw a 6", [[4], [6]]),
        ("tie break m 1, d 2", [[1], [2]]),
        ("rolled a 3", [[3], []]),
        ("reroll mum 2 dad 6", [[2], [6]]),
        ("dad rolled a 4 again", [[], [4]]),
    ],
)
def test_tie_break_dice_as_people_say_them(line, dice):
    log = enter(tied("Mum Dad"), line)
    assert [card(log, name)["tiebreak"] for name in ("Mum", "Dad")] == dice


@pytest.mark.parametrize("line", ["again", "play again", "Play again!", "yacht again"])
def test_play_again_is_a_rematch(line):
    command, rest = typed_command(line, tied().game)
    assert (command.name, rest) == ("rematch", [])


def test_every_synonym_stands_for_a_verb():
    assert set(SYNONYMS.values()) <= set(VERBS)


def test_synonyms_are_commands_too(yacht):
    yacht("new Ann Bob")
    for command in ("rolled a33126", "hold threes", "roll 326", "oops", "cross out Bob yacht"):
        yacht(command)
    assert (yacht.player("Ann")["kept"], list(yacht.player("Bob")["boxes"])) == ([3, 3], ["yacht"])
    assert "Game 2: Bob and Ann" in yacht("play again").out


@pytest.mark.parametrize(
    ("command", "lead"), [("Ann rolled 44426", "throw, keep or score"), ("oops 55552", "yacht fix")]
)
def test_a_line_that_is_no_command_leads_to_one(yacht, command, lead):
    yacht("new Ann Bob")
    refused = yacht.attempt(command)
    assert (refused.code, lead in unframed(refused.err)) == (2, True)


@pytest.mark.parametrize("noted", [24, 48])
def test_the_points_that_an_export_notes_settle_a_line_with_two_readings(noted):
    text = f"players: Ann\n6s*\n66123\nAnn sixes 24   # {noted} points"
    assert summarise(read_transcript(text).log.game)["players"][0]["total"] == noted


@pytest.mark.parametrize("title", ["The Yacht", "Yacht!", "Yacht again", "Yacht for 2"])
def test_a_title_of_everyday_words_is_still_a_title(title):
    assert "skipped as a title" in read_transcript(f"{title}\nplayers: Ann").notes[0]


def test_a_reroll_in_a_shell_is_no_score(yacht):
    yacht("new Ann Bob")
    assert "dice to throw again" in yacht.refuses("reroll two sixes")
    yacht("reroll Ann 12345")
    assert yacht.player("Ann")["throws"] == [[1, 2, 3, 4, 5]]
