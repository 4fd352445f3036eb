"""The evening's table, and which games and sheets a phone is served."""

import json
from datetime import date, timedelta

import pytest

from scorekeeper.languages.files import load
from scorekeeper.records.games import filing_for
from tests.games import full_rounds
from tests.phones.clients import Client
from tests.table.tables import LONG_AGO, new_table


@pytest.fixture
def game(tmp_path):
    """A function that saves a game, by default of this evening. The first name wins it."""

    def add(names, filing=None, is_finished=True):
        table = new_table(tmp_path / "home", names, filing=filing or filing_for(None, None))
        with table.batch():
            for line in [*full_rounds(names), f"fix {names.split()[0]} choice 20"] * is_finished:
                table.submit(line)
        return table

    return add


def tonight(phone):
    return json.loads(phone.ask("/tonight").text)


def test_no_game_or_sheet_but_this_evenings_at_this_table_is_served(serve, game):
    game("Ann Bob", filing_for(date.today() - timedelta(days=1), None))
    game("Xavier Yolanda Ann")
    game("Ann Bob", filing_for(None, "Another club"))
    game("Bob Ann")
    phone = Client(serve(game("Ann Bob Cy")).address)
    game("Xavier Yolanda")
    statuses = [phone.ask(f"/sheet/{number}").status for number in range(8)]
    assert statuses == [404, 404, 404, 404, 200, 200, 404, 404]
    assert {phone.ask(f"/sheet/{odd}").status for odd in ("05", "-5", "5.0", "%D9%A5")} == {404}
    assert [each["number"] for each in tonight(phone)["games"]] == [4, 5]
    assert "Xavier" not in phone.ask("/tally").text + phone.ask("/tonight").text


def test_a_rematch_leaves_the_sheet_at_its_address_and_the_table_adds_up(serve, game):
    game("Bob Ann")
    game("Bob Ann")
    ann = Client(serve(game("Ann Bob")).address, "Ann")
    sheet = ann.ask("/sheet/3").text
    ann.tap("playagain")
    ann.tap("agree")
    assert (ann.state()["table"]["game"], ann.ask("/sheet/3").text) == (4, sheet)
    found = tonight(ann)
    assert found["rows"] == [[1, "Bob", 3, 2, 104], [2, "Ann", 3, 1, 100]]
    assert found["outcome"] == "Bob comes first, with 2 wins and 104 points."
    assert [each["outcome"] for each in found["games"][2:]] == [
        "Ann wins with 36 points.",
        "Unfinished game: round 1 of 12.",
    ]


def test_an_old_game_that_was_on_the_phones_keeps_its_sheet_but_is_not_of_tonight(serve, game):
    phones = serve(game("Ann Bob", LONG_AGO))
    phones.move_to(game("Ann Bob", is_finished=False))
    phone = Client(phones.address)
    assert (phone.ask("/sheet/1").status, phone.ask("/tally").status) == (200, 404)
    assert (tonight(phone)["outcome"], tonight(phone)["rows"]) == ("No game is finished yet.", [])


def test_no_winner_of_the_night_is_named_while_one_of_its_games_is_damaged(serve, game, tmp_path):
    phones = serve(game("Ann Bob"))
    phones.move_to(game("Bob Ann"))
    (tmp_path / "home/games/1.json").write_text("{")
    phone, said = Client(phones.address), load("en").refusals["not_readable"]
    assert (tonight(phone)["outcome"], tonight(phone)["rows"]) == (said, [])
    assert [said in phone.ask(path).text for path in ("/tally", "/sheet/1")] == [True, True]
