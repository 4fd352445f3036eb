"""Any finished game, written in each layout, imports with the same totals."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.standings import status
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import YachtError
from scorekeeper.files.incoming import Blank, HowToRead, Refused
from scorekeeper.files.spreadsheets.read_csv import read_csv
from scorekeeper.files.spreadsheets.read_xlsx import read_xlsx
from scorekeeper.files.spreadsheets.reading import read_games
from tests.games import AWKWARD_NAMES, play_randomly, rule_sets, seeds
from tests.replaying import survives_export
from tests.spreadsheets.sheets import as_card, as_list, csv_text, turned, xlsx_bytes


def read(data, reading):
    """The games, and the notes on them."""
    is_text = isinstance(data, str)
    grids = [read_csv(data, "file")] if is_text else read_xlsx(data, "file", lambda share: None)
    notes = []
    return list(read_games(grids, "file", reading, notes.append, lambda share: None)), notes


def without_dice(player):
    boxes = {key: (box["points"], box["called"]) for key, box in player["boxes"].items()}
    return player["name"], player["total"], player["bonus"], player["yacht_bonus"], boxes


def cards(game):
    return sorted(map(without_dice, summarise(game)["players"]))


@st.composite
def evenings(draw):
    """One to three finished games under the same rules."""
    rules, rng = draw(rule_sets), draw(seeds)
    most = min(rules.max_players, 4)
    tables = [rng.sample(AWKWARD_NAMES, rng.randint(1, most)) for _ in range(rng.randint(1, 3))]
    games = [play_randomly(Log(new_game(rules, names)), rng, upsets=0).game for names in tables]
    assert {status(game) for game in games} == {"finished"}
    return games


def by_hand(games):
    """As a list, from the JSON alone."""
    card = games[0].rules.card
    rows = [["Game", "Player", *(box.name for box in card), "Bonus", "Yacht bonus", "Total"]]
    for number, game in enumerate(games, start=1):
        for player in summarise(game)["players"]:
            boxes = [player["boxes"][box.key] for box in card]
            cells = [
                f"{box['points']}*" if box["called"] else box["points"] or "-" for box in boxes
            ]
            sums = [player["bonus"], player["yacht_bonus"], player["total"]]
            rows.append([number, player["name"], *cells, *sums])
    return rows


def stacked_cards(games):
    return [row for game in games for row in [*turned(by_hand([game]))[1:], []]]


@pytest.mark.parametrize("layout", [by_hand, stacked_cards])
@given(evenings(), st.sampled_from([",", ";", "\t", "xlsx"]))
def test_a_card_or_a_list(layout, games, form):
    rows = layout(games)
    data = xlsx_bytes(Night=rows) if form == "xlsx" else csv_text(rows, delimiter=form)
    found, notes = read(data, HowToRead(games[0].rules, takes_solo=True))
    assert [cards(each.log.game) for each in found] == list(map(cards, games))
    assert notes == []
    for each in found:
        survives_export(each.log)


_ODD_CELLS = st.sampled_from(
    [
        *("", "Yacht", "Ones", "Player", "Game", "Game 2", "Date", "1/2/26", "2026-01-02", "Total"),
        *("Bonus", "Place", "left", "Tie-break", "Rules", "yatzy", "House rule", "a=b", "Round"),
        *("Category", "Points", "Dice", "Called", "44441", "24*", "x", "1", "ls", "=A1", "²", "٣"),
    ]
) | st.text(max_size=6)
_TURNS = [["game", "round", "player", "category", "dice", "called", "points"]] + [
    [1, 1, name, "fours", "4 4 4 4 1", "false", 16] for name in ("Ann", "Bob")
]


@given(st.sampled_from([as_card(), as_list(), _TURNS]), st.data())
def test_any_changes_to_a_sheet_give_games_or_a_refusal_that_names_the_file(rows, data):
    rows = [list(row) for row in rows * data.draw(st.integers(1, 2))]
    for _ in range(data.draw(st.integers(1, 6))):
        at = data.draw(st.integers(0, len(rows) - 1))
        if data.draw(st.booleans()):
            rows.insert(at, data.draw(st.lists(_ODD_CELLS, min_size=1, max_size=4)))
        else:
            rows[at][data.draw(st.integers(0, len(rows[at]) - 1))] = data.draw(_ODD_CELLS)
    blank = data.draw(st.sampled_from([None, *Blank]))
    reading = HowToRead(data.draw(st.sampled_from([None, RULE_SETS["classic"]])), blank)
    try:
        found, _ = read(csv_text(rows), reading)
    except YachtError as refusal:
        assert str(refusal).startswith("file")
    else:
        assert found
        assert all(
            fault.text.startswith("file")
            for each in found
            if isinstance(each, Refused)
            for fault in each.faults
        )
