"""Boxes in other languages, in the lines that people type."""

import unicodedata
from collections import defaultdict
from itertools import product

import pytest

import scorekeeper
from scorekeeper.cli.completion import complete
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.languages.files import foreign_languages, load
from scorekeeper.notation.boxes import EVERY_BOX, closest_box, english_boxes_fitting
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.new_names import read_name_arguments, read_spoken_names
from scorekeeper.notation.spellings import spelling_key, spelling_keys
from scorekeeper.notation.transcripts import read_transcript
from tests.games import card, enter, refusal, suggestions, table
from tests.languages.test_files import every_language
from tests.running import with_repeats

CLASHES = {
    spelling_key("Poker"): {"four_of_a_kind", "yacht"},
    spelling_key("Quadra"): {"fours", "four_of_a_kind"},
    spelling_key("Quina"): {"fives", "yacht"},
    spelling_key("트리플"): {"threes", "three_of_a_kind"},
    spelling_key("Lストレート"): {"little_straight", "big_straight"},
    spelling_key("쿼드"): {"fours", "four_of_a_kind"},
}
"""The words that are refused unless something settles them, as the manual lists them."""


def test_the_clashes_in_the_files_are_the_known_ones():
    meanings = defaultdict(set)
    for language in foreign_languages():
        for box, spellings in language.boxes.items():
            for key in spelling_keys(spellings):
                meanings[key] |= {box, *(it.key for it in english_boxes_fitting(key, EVERY_BOX))}
    assert {key: boxes for key, boxes in meanings.items() if len(boxes) > 1} == CLASHES


def _ways_to_type(spelling):
    full_width = spelling.translate(str.maketrans("123456", "１２３４５６"))
    decomposed = unicodedata.normalize("NFD", spelling)
    bare = "".join(char for char in decomposed if not "\u0300" <= char <= "\u036f")
    return {spelling, spelling.upper(), full_width, decomposed, bare.lower().replace("ø", "o")}


CODES = [language.code for language in foreign_languages()]
UNCHOSEN_AND_CLASHING = [*product(CODES, [False]), ("pl", True), ("pt", True)]


@pytest.mark.parametrize(
    ("code", "is_chosen"), with_repeats(UNCHOSEN_AND_CLASHING, product(CODES, [True]))
)
def test_every_spelling_is_its_box_on_every_card(code, is_chosen, choose):
    language = load(code)
    if is_chosen:
        choose(language.code)
    for name, rules in RULE_SETS.items():
        game = table("Wyn Xia", name).game
        for key, spellings in language.boxes.items():
            for spelling in spellings:
                lines = [f"23456 {spelling}"]
                if name == "yatzy" and (is_chosen or spelling == spellings[0]):
                    lines = [f"23456 {typed}" for typed in _ways_to_type(spelling)]
                    lines += [f"{spelling} 2 3 4 5 6", f"x call {spelling}"]
                    lines += [f"scratch {spelling}"] if key != "choice" else []
                for line in lines:
                    if is_chosen and spelling == "Quadra":  # as the card shows it
                        assert read_line(line, game).box.key == "four_of_a_kind", line
                    elif spelling_key(spelling) in CLASHES and (
                        spelling not in ("Poker", "Póker") or not is_chosen
                    ):
                        with pytest.raises(AmbiguousError):
                            read_line(line, game)
                    elif key in rules.boxes:
                        assert read_line(line, game).box.key == key, line
                    else:
                        with pytest.raises(MalformedError) as refused:
                            read_line(line, game)
                        assert refused.value.reason.values["key"] == key, line


@every_language
def test_the_start_of_a_shown_name_is_that_box_or_what_it_is_in_english(language, choose):
    game = table("Wyn Xia", "yatzy").game

    def box_in(line):
        try:
            return getattr(read_line(line, game), "box", None)
        except YachtError:
            return None

    for box in game.rules.card:
        name = language.box_name(box.key, box.english_name)
        for line in (f"23456 {name[:length]}" for length in range(1, len(name))):
            choose("en")
            unasked = box_in(line)
            choose(language.code)
            assert box_in(line) in ((unasked, None) if unasked else (box, None)), line


@every_language
def test_a_chosen_language_leaves_english_lines_as_they_are(language, choose):
    game = enter(table("Ann Sam Eve"), "Ann 44426").game
    lines = [
        *("a 44441 4s", "s 12345 ss", "e 66123 6s*", "Sam rolled a 4 4 4 2 6", "Ann three fours"),
        *("keep the fours", "Sam 11123 on", "44441 as fours", "so Sam just got 22333 in fh"),
        *("join Kans", "rename Eve Poker", "scratch yacht", "Eve 12345 low", "Sam 12345"),
    ]
    in_english = [read_line(line, game) for line in lines]
    choose(language.code)
    assert [read_line(line, game) for line in lines] == in_english


@pytest.mark.parametrize(
    ("names", "lines", "who", "box", "points"),
    [
        ("Ann Bob", ["23456 stor straight"], "Ann", "big_straight", 20),
        ("Ann Bob", ["23456 stor straigt"], "Ann", "big_straight", 20),
        ("Ann Bob", ["44441 as fuors"], "Ann", "fours", 16),
        ("Ann Bob", ["33312 Dreierpasch"], "Ann", "three_of_a_kind", 9),
        ("Ann Bob", ["Bob grosse strasse 20"], "Bob", "big_straight", 20),
        ("Ann Bob", ["Ann got fuldt hus 19"], "Ann", "full_house", 19),
        ("Ann Bob", ["44441 Carre for Bob"], "Bob", "four_of_a_kind", 16),
        ("Ann Bob", ["55512 fuenfer"], "Ann", "fives", 15),
        ("Ann Bob", ["Kniffel!"], "Ann", "yacht", 50),
        ("Ann Bob", ["２２３３３풀하우스"], "Ann", "full_house", 13),
        ("Ann Bob", ["小顺15"], "Ann", "little_straight", 15),
        ("Ann Bob", ["11123 as"], "Ann", "ones", 3),
        ("Ann Bob", ["11112 as carré"], "Ann", "four_of_a_kind", 4),
        ("Ann Bob", ["deux 2 2 1 4 5"], "Ann", "twos", 4),
        ("Ann Bob", ["trois 6 points"], "Ann", "threes", 6),
        ("Ann Bob", ["66612 to seksere"], "Ann", "sixes", 18),
        ("Ann Bob", ["66612 sjanse", "fix Ann sjanse to seksere"], "Ann", "sixes", 18),
        ("Ann Bob", ["66553 sjanse", "fix Ann sjanse to 2 par"], "Ann", "two_pairs", 22),
        ("Ann Bob", ["66553", "keep 6655", "1 2 par"], "Ann", "two_pairs", 22),
        ("Ann Bob", ["par 6 points"], "Ann", "one_pair", 6),
        ("Ann Bob", ["6 par"], "Ann", "one_pair", 6),
        ("Ann Bob", ["par 8"], "Ann", "one_pair", 8),
        ("Ann Bob", ["66612", "keep 666", "triss 1 2"], "Ann", "three_of_a_kind", 18),
        ("Ann Bob", ["par 8", "fix Ann par 6 points"], "Ann", "one_pair", 6),
        ("Ann Bob", ["par for 6"], "Ann", "one_pair", 6),
        ("Ann Bob", ["par with 6 6 1 2 3"], "Ann", "one_pair", 12),
        ("Ann Bob", ["55555 piątka"], "Ann", "yacht", 50),
        ("Ann Bob", ["trois 9"], "Ann", "threes", 9),
        ("Ann Bob", ["les 6 18"], "Ann", "sixes", 18),
        ("Ann Bob", ["three Sechser"], "Ann", "sixes", 18),
        ("Ann Bob", ["66123", "keep Sechser", "612 Sechser"], "Ann", "sixes", 18),
        ("Ann Tor", ["to par 22551"], "Ann", "two_pairs", 14),
        ("Ann Asta", ["as 11123 carré"], "Asta", "four_of_a_kind", 0),
        ("Ann Bob", ["22551", "2 par"], "Ann", "two_pairs", 14),
        ("Ann Bob", ["1 5 5 2 2 par"], "Ann", "one_pair", 10),
        ("Ann Bob", ["22551 sjanse", "fix Ann sjanse to to par"], "Ann", "two_pairs", 14),
        ("Ann Bob", ["22551 par", "fix Ann par --to 2 par"], "Ann", "two_pairs", 14),
        ("Ann Tristan", ["tris 44441 carré"], "Tristan", "four_of_a_kind", 16),
        ("Ann Tristan", ["tris 44441", "Tristan tris"], "Tristan", "three_of_a_kind", 12),
        ("Ann Kans", ["Kans 12346 kans"], "Kans", "choice", 16),
        ("Ann Kans", ["12346 kans"], "Ann", "choice", 16),
        ("Ann Kans", ["44441 carré", "fix Ann carré to Kans"], "Kans", "four_of_a_kind", 16),
        ("Ann Poker", ["Poker 44441 carré"], "Poker", "four_of_a_kind", 16),
        ("Ann Yacht", ["yams 66666"], "Ann", "yacht", 50),
    ],
)
@pytest.mark.parametrize("code", ["en", "no"])
def test_a_line_scores(names, lines, who, box, points, code, choose):
    choose(code)
    boxes = card(enter(table(names, "yatzy", order="any"), *lines), who)["boxes"]
    assert {key: each["points"] for key, each in boxes.items()} == {box: points}


@pytest.mark.parametrize(
    ("names", "lines", "code"),
    [
        ("Ann Bob", ["44444 Poker"], "line_box_by_language"),
        ("Ann Bob", ["2 par"], "no_dice_for_box"),
        ("Ann Bob", ["11345", "2 par"], "line_rough_zero"),
        ("Ann Einar", ["ein Paar 22551"], "line_whose"),
        ("Ann Bob", ["33442 to parr"], "line_unknown_word"),
        ("Ann Tristan Trisha", ["tris 44441 carré"], "line_several_players"),
        ("Ann Bob", ["22551 sjanse", "fix Ann sjanse to par"], "line_usage_fix"),
        ("Ann Bob", ["44441 as called"], "line_not_one_turn"),
        ("Ann Bob", ["55512 quina"], "line_several_boxes"),
        ("Ann Bob", ["66123", "par i 6"], "line_foreign_face"),
        ("Ann Bob", ["66123", "par 6"], "line_foreign_face"),
        ("Ann Bob", ["brelan 6"], "line_foreign_face"),
        ("Ann Bob", ["carré 4"], "line_foreign_face"),
        ("Ann Bob", ["triss i 6*"], "line_foreign_face"),
        ("Ann Bob", ["fire ens i 4"], "line_foreign_face"),
        ("Ann Bob", ["Drilling in 3"], "line_foreign_face"),
        ("Ann Bob", ["66612", "trois 6"], "line_foreign_count"),
        ("Ann Bob", ["66123", "keep dos seises"], "line_foreign_count"),
        ("Ann Bob", ["66123", "keep deux six"], "line_foreign_count"),
        ("Ann Bob", ["11623", "keep deux as"], "line_foreign_count"),
        ("Ann Bob", ["22333 un full"], "line_not_one_turn"),
        ("Ann Bob", ["61234", "to seksere"], "line_foreign_count"),
        ("Ann Bob", ["66612", "keep to seksere"], "line_foreign_count"),
        ("Ann Bob", ["55512 viisi"], "line_unknown_word"),
        ("Ann Bob", ["66612", "no seis"], "line_foreign_no"),
        ("Ann Bob", ["66612", "score as is"], "line_not_one_turn"),
        ("Ann Bob", ["66612", "keep as is"], "line_usage_keep"),
        ("Ann Bob", ["44441 viererp"], "line_unknown_word"),
        ("Ann Bob", ["33312 dreier pash"], "line_unknown_word"),
        ("Ann Bob", ["Ann 66612 brelan de"], "line_unknown_word"),
        ("Ann Astrid", ["66612 ch", "fix Ann sjanse to as"], "line_several_readings"),
        ("Ann Kans", ["Kans 12"], "line_too_few_dice"),
        ("Ann Pär", ["par 12"], "line_too_few_dice"),
        ("Ann Bob", ["leave Kans"], "line_usage_leave"),
    ],
)
def test_a_line_is_refused(names, lines, code):
    assert refusal(" / ".join(lines), names, "yatzy", order="any").reason.code == code


def test_the_chosen_language_competes_with_english_for_a_start(choose):
    game = table().game
    assert read_line("22333 fu", game).box.key == "full_house"
    choose("de")
    assert read_line("23456 gro", game).box.key == "big_straight"
    assert suggestions(refusal("22333 fu")) == [
        "Ann 22333 fünfer",
        "Ann 22333 full house",
        "Ann 22333 yacht",
    ]


@pytest.mark.parametrize(("code", "start"), [("de", "fü"), ("pl", "trój"), ("sv", "tre")])
def test_a_start_that_fits_two_of_a_languages_boxes_is_refused(choose, code, start):
    choose(code)
    assert refusal(f"33312 {start}", rules="yatzy").reason.code == "line_several_boxes"


@pytest.mark.parametrize(("code", "number"), [("fi", "kolme"), ("fi", "neljä"), ("pl", "trzy")])
def test_a_number_is_not_the_start_of_three_or_four_of_a_kind(choose, code, number):
    choose(code)
    refused = refusal(f"33344 {number}", rules="yatzy")
    assert (refused.reason.code, refused.offers) == ("line_unknown_word", ())


ONE_TO_FIVE = {
    "da": "en et to tre fire fem",
    "de": "ein eine zwei drei vier fünf",
    "es": "un uno una dos tres cuatro cinco",
    "fi": "yksi kaksi kolme neljä viisi",
    "fr": "un une deux trois quatre cinq",
    "it": "un uno una due tre quattro cinque",
    "nl": "een twee drie vier vijf",
    "no": "en ett to tre fire fem",
    "pl": "jeden jedna dwa dwie trzy cztery pięć",
    "pt": "um uma dois duas três quatro cinco",
    "sv": "en ett två tre fyra fem",
}


@pytest.mark.parametrize("code", ONE_TO_FIVE)
def test_a_count_and_a_face_are_never_a_box_and_its_points(choose, code):
    choose(code)
    for rules in RULE_SETS:
        game = table("Wyn Xia", rules).game
        for number, face in product(ONE_TO_FIVE[code].split(), range(1, 7)):
            with pytest.raises(YachtError):
                read_line(f"{number} {face}", game)


def test_a_number_starts_its_upper_box_where_it_counts_nothing(choose):
    choose("de")
    game = table("Ann Vierka").game
    for line in ("22134 zwei", "zwei 2 2 1 3 4", "zwei 4 points", "zwei 8"):
        assert read_line(line, game).box.key == "twos"
    assert read_line("vier 6 twos", game).seat == 1


def test_tab_completes_a_shown_name_that_is_typed_as_two_words(choose):
    choose("de")
    assert complete("12345 Große S", table().game) == (6, ["große_straße"])


@every_language
def test_a_suggestion_is_never_the_opposite_box(language):
    """For each straight with a letter dropped, whether or not the language is looked at."""
    for key in ("little_straight", "big_straight"):
        for spelling in (it for it in language.boxes[key] if spelling_key(it) not in CLASHES):
            letters = unicodedata.normalize("NFD", spelling)
            typos = [letters[:at] + letters[at + 1 :] for at in range(len(letters))]
            for typed in typos:
                guess = closest_box(typed, EVERY_BOX)
                assert guess is None or guess.key == key, typed
            for typed in typos[:2]:
                guess = closest_box(typed, EVERY_BOX, [language])
                assert guess is None or guess.key == key, typed


def test_transcripts_rules_and_the_api_take_any_language():
    text = "set: boxes=+Zwei Paare\nplayers: Ann\ncopied: Ann, Große Straße 30\n22551 2 paires"
    assert card(read_transcript(text).log, "Ann")["total"] == 44
    assert scorekeeper.score("23456", "Stor stege", "yatzy") == 20


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ola, Kari og Bjørn", ["Ola", "Kari", "Bjørn"]),
        ("ola, kari, og bjørn", ["ola", "kari", "bjørn"]),
        ("Hans und Grete", ["Hans", "Grete"]),
        ("Ana, Luis y María", ["Ana", "Luis", "María"]),
        ("Luc, Anne Marie et Paul", ["Luc", "Anne Marie", "Paul"]),
        ("小明 和 小红", ["小明", "小红"]),
        ("はると ゆうと", ["はると", "ゆうと"]),
        ("やまもとたろう,", ["やまもとたろう"]),
        ("Ann, José Ortega y Gasset,", ["Ann", "José Ortega y Gasset"]),
        ("太郎、和子", ["太郎", "和子"]),
        ("Ann, Mary E Smith, Ja Rule", ["Ann", "Mary E Smith", "Ja Rule"]),
        ("Ortega y Gasset, Ann", ["Ortega y Gasset", "Ann"]),
        ('Ann, "Ola og Kari"', ["Ann", "Ola og Kari"]),
        ("d e f", ["d", "e", "f"]),
    ],
)
def test_another_languages_and_parts_names(text, names):
    assert read_spoken_names(text) == names


@pytest.mark.parametrize(
    "text", ["Ann, José Ortega y Gasset", "小明、小红和小刚", "민수와 지영", "小明和小红"]
)
def test_an_and_that_may_be_part_of_a_name_is_refused(text):
    with pytest.raises(AmbiguousError, match="one player or two"):
        read_spoken_names(text)


def test_only_the_doubtful_name_is_quoted_and_the_advice_seats_it():
    with pytest.raises(AmbiguousError, match=r'^"やまもとたろう" could .* commas round it'):
        read_spoken_names("はなこ やまもとたろう")
    assert read_spoken_names("はなこ, やまもとたろう,") == ["はなこ", "やまもとたろう"]


def test_a_shell_takes_another_languages_and():
    assert read_name_arguments(["Ola", "og", "Kari", "og", "Bjørn"]) == ["Ola", "Kari", "Bjørn"]
    assert read_name_arguments(["Ann,", "Ola og Kari"]) == ["Ann", "Ola og Kari"]
