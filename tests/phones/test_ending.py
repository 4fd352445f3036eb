"""Ending a game from the phones, and what their finish says of records."""

from scorekeeper.engine.standings import status
from tests.games import full_rounds
from tests.phones.clients import Client
from tests.phones.pages import expect
from tests.phones.test_proposals import ONE_ROUND, enter
from tests.records.browser import needs_browser


def test_it_is_refused_in_mid_round_and_lapses_when_the_next_one_begins(phones, table):
    ann, bob = (Client(phones.address, name) for name in ("Ann", "Bob"))
    enter(table, ONE_ROUND[:1])
    assert ann.tap("endgame").why.endswith("Round 1 still waits for Bob and Cy.")
    enter(table, ONE_ROUND[1:])
    ann.tap("endgame")
    assert bob.state()["proposals"][0]["sentences"] == [
        "End the game now, after round 1 of 12?",
        "Then Bob wins.",
    ]
    agreement = bob.written("agree")
    enter(table, ["Cy 12345"])
    assert (bob.send(agreement).status, status(table.load().game)) == (409, "playing")


def test_playing_on_undoes_no_mend(phones, table):
    ann = Client(phones.address, "Ann")
    enter(table, [*ONE_ROUND, "end", "fix Ann fours 16"])
    ann.tap("playon")
    ann.tap("agree")
    game = table.load().game
    assert (status(game), game.players[0].turns[0].points) == ("playing", 16)
    assert ann.tap("playon").status == 409


@needs_browser
def test_the_table_ends_a_game_from_its_phones_and_takes_that_back(phone, phones, table):
    enter(table, ONE_ROUND)
    ann, bob = phone(phones, "Ann"), phone(phones, "Bob")
    ann.tap("Seats")
    for label, shown in [
        ("End the game early", "Ended after round 1 of 12."),
        ("Play on", "Round 2"),
    ]:
        ann.tap(label)
        bob.tap("Agree")
        for each in (ann, bob):
            each.sees(shown)


@needs_browser
def test_a_phone_and_a_television_tell_of_a_record_in_their_own_language(
    phone, phones, table, yacht
):
    yacht("result Di 40 Ed 38 --date 2020-01-05")
    ann, television = phone(phones, "Ann"), phone(phones, size=(1280, 720), locale="de")
    television.page.locator("#watch").click()
    enter(table, [*full_rounds("Ann Bob Cy"), "fix Ann yacht 50"])
    ann.sees("New record! Best total: Ann, 82 (was Di, 40).", "#finish")
    television.sees("Ann, 82", "#finish")
    expect(television.page.locator("#finish")).not_to_contain_text("New record")
    expect(television.page.locator("#finish li").last).to_be_in_viewport(ratio=1)
    enter(table, ["undo"])
    expect(ann.page.locator("#finish")).to_be_hidden()
