"""Large letters and dice with pips."""

import string

import pytest

from scorekeeper.terminal.widgets import pictures
from scorekeeper.terminal.widgets.names import headings, told_apart
from scorekeeper.terminal.widgets.pictures import large
from scorekeeper.terminal.widgets.text import Room

ROOM = Room(200, 40)


def rows(text, room=ROOM, scale=1):
    lines = [line.plain for line in large(text, "", room, scale)]
    indent = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    return [line[indent:].rstrip() for line in lines]


def test_letters_are_drawn_in_half_blocks():
    assert rows("Hi 7") == [
        "▄  ▄ ▄▄▄    ▄▄▄",
        "█▄▄█  █       █",
        "█  █ ▄█▄      █",
    ]


def test_no_two_characters_look_alike():
    characters = f"{string.ascii_uppercase}{string.digits}ÈÉÊËÑ"
    assert len({tuple(rows(each)) for each in characters}) == len(characters)


@pytest.mark.parametrize("text", ["李雷", "Иван", "François", "Bob 🎲", " "])
def test_text_that_has_no_shapes_is_not_drawn_in_part(text):
    assert rows(text) == []


@pytest.mark.parametrize(
    ("room", "height"),
    [(Room(200, 10), 10), (Room(40, 6), 3), (Room(20, 6), 6), (Room(20, 5), 0), (Room(10, 9), 0)],
)
def test_letters_are_as_large_as_the_room_allows_and_wrap_if_they_must(room, height):
    drawn = rows("Bob wins", room, scale=8)
    assert len(drawn) == height
    assert all(len(line) <= room.width for line in drawn)


def test_without_half_blocks_only_whole_ones_are_used():
    assert set("".join(rows("158", Room(40, 9, has_half_blocks=False), scale=3))) == {"█", " "}


@pytest.mark.parametrize(
    "size", [pictures.LARGE, pictures.OUTLINED, pictures.SMALL, pictures.NARROW]
)
@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(face, size):
    lines = [line.plain for line in pictures.die(face, "", size)]
    assert (len(lines), {len(line) for line in lines}) == (size.height, {size.width})
    assert "".join(lines).replace("██", "●").count("●") == face


@pytest.mark.parametrize(
    ("name", "width", "heading"),
    [
        ("Featherstonehaugh", 15, ["Featherst-", "onehaugh"]),
        ("Anne-Marie", 7, ["Anne-", "Marie"]),
        ("Mary Lou", 7, ["Mary", "Lou"]),
        ("Bartholomew Ng", 7, ["Bartho…", "Ng"]),
    ],
)
def test_a_long_name_is_broken_where_a_reader_expects(name, width, heading):
    assert headings([name], [width]) == [heading]


@pytest.mark.parametrize("width", range(5, 12))
@pytest.mark.parametrize(
    "names", [["Player 1", "Player 2"], ["Alexandra Ng", "Alexandra Li", "Al"]]
)
def test_names_that_start_alike_stay_distinct_on_one_short_line(names, width):
    shown = {told_apart(name, names, width) for name in names}
    assert (len(shown), max(map(len, shown)) <= width) == (len(names), True)
