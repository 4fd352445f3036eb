"""Whose keypad it is, and mending, on the page in Chromium. The typist is the table itself."""

import pytest

from scorekeeper.records.games import start_rematch
from scorekeeper.store.folder import Folder
from scorekeeper.table.table import Table
from tests.games import full_rounds
from tests.phones.clients import eventually
from tests.phones.pages import Phone, expect
from tests.phones.test_mending import ROUND_1, card, enter
from tests.phones.test_taps import player, points, ring
from tests.records.browser import needs_browser
from tests.table.tables import new_table

pytestmark = needs_browser


def throws(table, name):
    return ["".join(map(str, each.dice)) for each in player(table, name).throws]


def test_each_round_opens_on_the_first_awaited_seat_and_nothing_else_moves_it(phone, phones, table):
    tablet = phone(phones, "Ann", "Bob")
    for box in ("Fours", "Ones"):
        tablet.keys("44441")
        tablet.box(box)
    tablet.sees("Bob: 1 in Ones")
    enter(table, "Cy 12345 ss")
    tablet.is_for("Ann")
    expect(tablet.page.locator("#hint")).not_to_contain_text("Ones")
    tablet.keys("66123")
    tablet.box("Sixes")
    tablet.keys("555")
    enter(table, "rename Bob to Rob", "reseat Cy Rob Ann", "fix Rob ones to twos")
    tablet.is_for("Rob")
    tablet.page.reload()
    tablet.keys("12")
    tablet.sees("Throw 1 of 3")
    assert (points(table, "Ann"), throws(table, "Rob")) == (28, ["12555"])


def test_a_rematch_keeps_the_seat_and_the_keys_of_a_first_throw(phone, phones, table, tmp_path):
    enter(table, "rename Bob to Rob")
    tablet, folder = phone(phones, "Rob", "Cy"), Folder(tmp_path / "home")
    tablet.tap("Cy")
    tablet.keys("123")
    rematch = Table(folder, start_rematch(folder, folder.load(folder.current())).number)
    phones.move_to(rematch)
    enter(rematch, "Ann call yacht")
    tablet.sees("Ann calls", "#calls")
    tablet.keys("45")
    eventually(lambda: throws(rematch, "Cy") == ["12345"])


def test_keys_are_dropped_in_words_when_a_latecomer_makes_their_player_wait(phone, phones, table):
    enter(table, *ROUND_1)
    ann = phone(phones, "Ann")
    ann.keys("123")
    enter(table, "add Di")
    ann.sees("Ann’s turn changed, so the keys were dropped.")
    enter(table, "Di 11123 1s")
    ann.keys("12345")
    ann.sees("Throw 1 of 3")
    assert throws(table, "Ann") == ["12345"]


@pytest.mark.parametrize(
    ("kept", "keys", "answer", "saved"),
    [
        ("444", "44415", "4 4 4 1 5", ["12444", "14445"]),
        ("444", "44415", "4 4 4 4 4", ["12444", "44444"]),
        ("", "555512", "5 5 5 5 1", ["12444", "15555"]),
    ],
)
def test_keys_that_run_on_past_a_throw_begin_no_other_and_the_page_asks(
    phone, phones, table, kept, keys, answer, saved
):
    enter(table, "Ann 44412")
    ann = phone(phones, "Ann")
    ann.keep(kept)
    expect(ann.page.locator("#dice .wanted")).to_have_count(2 if kept else 0)
    expect(ann.button("1")).to_be_enabled()
    ann.press_at_once(keys)
    ann.sees("How do the dice lie?")
    expect(ann.page.locator("#dice .unsaved")).to_have_count(0)
    ann.tap(f"They are {answer}")
    ann.sees("Throw 2 of 3")
    assert throws(table, "Ann") == saved


def test_a_box_tapped_in_time_waits_through_a_rename_a_reload_and_the_bell(phone, phones, table):
    enter(table, "Ann 66123")
    table.clock.obey("3000")
    ann = phone(phones, "Ann")
    ann.page.route("**/tap", lambda route: route.abort())
    ann.box("Ones")
    ann.sees("Not saved yet")
    enter(table, "rename Ann to Jo")
    ring(table)
    ann.page.reload()
    ann.sees("Time is up")
    ann.page.unroute("**/tap")
    ann.sees("Jo: 1 in Ones")


def test_each_kind_of_mend_takes_its_few_taps_and_is_shown_to_all(phone, phones, table):
    enter(table, *ROUND_1, "Ann 66621 sixes", "Bob 11123 1s", "Cy 11123 1s", "Ann 55512")
    ann, bob, television = phone(phones, "Ann"), phone(phones, "Bob"), phone(phones)
    television.tap("Just watch")

    def mend(box, how, then, shown):
        ann.taps = 0
        ann.box(box)
        ann.tap(how)
        then()
        for screen in (ann, bob, television):
            screen.sees(f"Mended on Ann’s phone: {shown}")
        return ann.taps

    assert mend("Fours", "Move", lambda: ann.box("Choice, total 38"), "12 in Fours is now 20") == 3
    assert mend("Choice", "Dice", lambda: ann.keys("66665"), "20 in Choice (24446) is now 29") == 7
    assert mend("Sixes", "Points", lambda: ann.tap("24"), "18 in Sixes (12666) is now 24") == 3
    assert mend("Sixes", "Called", lambda: None, "24 in Sixes is now 48* in Sixes") == 2
    ann.tap("Undo")  # straight after a mend, it must not take the throw
    ann.sees("Mend for Ann: 48 in Sixes")
    assert (card(table, "Ann"), throws(table, "Ann")) == (
        [("choice", 29), ("sixes", 48)],
        ["12555"],
    )


def test_a_box_after_a_filled_one_that_was_tapped_by_mistake_is_scored(phone, phones, table):
    enter(table, *ROUND_1, "Ann 55512")
    ann = phone(phones, "Ann")
    ann.box("Fours")
    ann.box("Fives")
    ann.sees("Ann: 15 in Fives")
    assert card(table, "Ann") == [("fours", 12), ("fives", 15)]


def test_keys_close_the_amounts_and_are_a_throw(phone, phones, table):
    ann = phone(phones, "Ann")
    ann.box("Fives")
    ann.press_at_once("55512")
    ann.box("Fives")
    ann.sees("Ann: 15 in Fives")


def tap_without_looking(phone, box):
    expect(phone.page.locator(".resting #boxes, #keys.resting")).to_have_count(0)
    phone.page.locator("#boxes button", has_text=box).dispatch_event("click")


SLIPS = {
    "a key too few": lambda it: it.keys("5551"),
    "another box than was called": lambda it: (it.tap("Call"), it.box("Ones"), it.keys("55512")),
    "a mend left open": lambda it: (it.box("Fours"), it.tap("Move"), it.press_at_once("55512")),
    "a mend opened by mistake": lambda it: it.box("Fours"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_after_a_box_that_was_not_taken_a_shared_phone_takes_nothing_until_someone_looks(
    phone, phones, table, slip
):
    enter(table, *ROUND_1)
    tablet = phone(phones, "Ann", "Bob")
    SLIPS[slip](tablet)
    expect(tablet.page.locator("#hint")).not_to_contain_text("Sav")
    tap_without_looking(tablet, "Fives")
    tablet.sees("Nothing was scored for Ann.")
    position = table.load().log.position
    tablet.press_at_once("22256")
    tablet.page.touchscreen.tap(180, 300)
    tablet.tap("Go on")
    tablet.is_for("Ann")
    assert (table.load().log.position, card(table, "Ann")) == (position, [("fours", 12)])


@pytest.mark.parametrize(
    ("typed", "boxes"), [("fix Ann 55513", []), ("Ann 55555", [("fives", 25)])]
)
def test_a_box_after_dropped_keys_is_taken_only_if_their_dice_are_on_record(
    phone, phones, table, typed, boxes
):
    enter(table, "Ann 55512")
    ann = phone(phones, "Ann")
    ann.stop_the_clock()
    ann.keep("555")
    ann.keys("5")
    enter(table, typed)
    ann.sees("the keys were dropped")
    ann.press_at_once("5")
    ann.page.clock.run_for(2000)
    ann.box("Fives")
    ann.sees("25 in Fives" if boxes else "Nothing was scored for Ann")
    assert card(table, "Ann") == boxes


def test_keys_that_answer_how_the_dice_lie_are_no_further_throw(phone, phones, table):
    enter(table, "Ann 55123")
    ann = phone(phones, "Ann")
    ann.keep("55")
    expect(ann.button("1")).to_be_enabled()
    ann.press_at_once("55542")
    ann.sees("How do the dice lie?")
    ann.keys("55542")
    ann.sees("Throw 2 of 3")
    assert throws(table, "Ann") == ["12355", "24555"]


def at_once(phone, *selectors):
    """Tap each with the page's clock standing still, so that no time passes between them."""
    for selector in selectors:
        phone.page.locator(selector).first.tap(force=True)


def test_a_quick_tap_at_another_place_is_never_taken_for_a_double_tap(phone, phones, table):
    enter(table, *ROUND_1, "Ann 33356")
    tablet = phone(phones, "Ann", "Bob")
    tablet.stop_the_clock()
    tablet.box("Fours")
    expect(tablet.button("Move")).to_be_enabled()
    at_once(tablet, "#mend-move", "#boxes :text('Choice')")
    tablet.sees("is now 20 in Choice")
    at_once(tablet, "#boxes :text('Threes')")
    tablet.is_for("Bob")
    at_once(tablet, "#call", "#boxes :text('Sixes')")
    tablet.sees("You called Sixes")
    at_once(tablet, "#boxes :text('Sixes')")  # the same place
    tablet.sees("You called Sixes")
    assert card(table, "Ann") == [("choice", 20), ("threes", 9)]


def test_in_seat_order_a_reseat_that_gives_the_turn_to_another_passes_the_keypad(
    phone, serve, tmp_path
):
    table = new_table(tmp_path / "home", "Ann Bob", "classic")
    tablet = phone(serve(table), "Ann", "Bob")
    tablet.stop_the_clock()
    enter(table, "reseat Bob Ann")
    tablet.is_for("Bob")
    tablet.press_at_once("55534")  # Ann's, who has not looked
    tablet.sees("Those keys were not taken.")
    assert throws(table, "Bob") == []


def test_a_call_that_is_tapped_before_the_round_opens_is_not_lost_without_a_word(
    phone, phones, table
):
    enter(table, *ROUND_1[:2])
    ann = phone(phones, "Ann")
    expect(ann.page.locator(".resting")).to_have_count(0)
    ann.button("Call").tap(force=True)
    enter(table, ROUND_1[2])
    ann.sees("Round 2")
    ann.press_at_once("33312")
    ann.tap("Go on")
    assert throws(table, "Ann") == []


def test_after_the_bell_no_tap_where_the_boxes_were_ends_a_turn(phone, phones, table):
    enter(table, "Ann 44435")
    ann = phone(phones, "Ann")
    boxes = ann.page.locator("#boxes").bounding_box()
    ring(table)
    ann.sees("Hands off the dice!")
    button = ann.button("They lie as shown").bounding_box()
    assert button["y"] + button["height"] <= boxes["y"]


def test_all_five_dice_after_the_bell_has_rung_in_mid_throw_are_asked_about(phone, phones, table):
    enter(table, "Ann 33312")
    ann = phone(phones, "Ann")
    ann.keep("333")
    ann.keys("4")
    ring(table)
    ann.sees("Hands off the dice!")
    ann.press_at_once("33345")
    ann.tap("They are 3 3 3 4 5")
    eventually(lambda: card(table, "Ann") == [("choice", 18)])


def test_a_throw_and_its_box_that_are_both_tapped_while_the_network_is_down_stand(
    phone, phones, table
):
    table.clock.obey("3000")
    ann = phone(phones, "Ann")
    ann.page.route("**/tap", lambda route: route.abort())
    ann.keys("33312")
    ann.box("Ones")
    ann.sees("Not saved yet")
    ring(table)
    ann.page.unroute("**/tap")
    ann.sees("Ann: 1 in Ones")


def test_undo_says_what_it_took_and_opens_a_mend_for_anything_older(phone, phones, table):
    enter(table, *ROUND_1, "Bob 12345", "Ann 44412", "Ann keep 444")
    ann = phone(phones, "Ann")
    for taken in ("keep 444", "throw 12444"):
        ann.sees(taken, "#undoes")
        ann.tap("Undo")
        ann.sees(f"Taken back for Ann: {taken}.")
    ann.tap("Undo")
    ann.sees("Mend for Ann: 12 in Fours")
    assert points(table, "Ann") == 12


def test_a_mend_that_undo_opens_for_another_seat_gives_the_keypad_back(phone, phones, table):
    enter(table, *ROUND_1, "Cy 66123")
    tablet = phone(phones, "Ann", "Bob")
    tablet.tap("Undo")
    tablet.sees("Mend for Bob")
    tablet.tap("Move")
    tablet.box("Choice")
    tablet.is_for("Ann")
    assert card(table, "Bob") == [("choice", 15)]


def test_keys_at_the_bell_are_not_taken_for_the_rest_of_an_old_throw(phone, phones, table):
    ann = phone(phones, "Ann")
    ann.stop_the_clock()
    ann.keys("22256")
    ann.box("Twos")
    ann.sees("6 in Twos")
    enter(table, *ROUND_1[1:])
    ann.sees("Round 2")
    ann.page.clock.run_for(3500)
    ann.box("Twos")
    ring(table)
    ann.sees("Hands off the dice!")
    ann.press_at_once("44456")
    ann.sees("Those keys were not taken.")


def test_after_a_mend_the_keypad_goes_back_to_the_player_in_mid_turn(phone, phones, table):
    enter(table, *ROUND_1, "Ann 66345")
    tablet = phone(phones, "Ann", "Bob")
    tablet.tap("Bob")
    tablet.box("Little Straight")
    tablet.tap("Called")
    tablet.is_for("Ann")
    assert points(table, "Bob") == 60


def test_dice_keyed_after_time_was_called_do_not_go_to_the_next_round(phone, phones, table):
    enter(table, "Bob 12345 ss", "Cy 12345 ss", "Ann 44412")
    ann = phone(phones, "Ann")
    enter(table, "timeup")
    ann.sees("Ann: 15 in Choice.", "#question")
    ann.press_at_once("44446")
    ann.sees("Those keys were not taken.", "#hint")
    ann.tap("Go on")
    ann.sees("Key in five dice")
    assert (card(table, "Ann"), throws(table, "Ann")) == ([("choice", 15)], [])


def test_a_box_by_habit_after_the_bell_says_what_was_placed_on_a_shared_phone(phone, phones, table):
    enter(table, "Cy 12345 ss")
    tablet = phone(phones, "Ann", "Bob")
    tablet.stop_the_clock()
    table.clock.obey("0.01")
    tablet.sees("Hands off the dice!")
    tablet.press_at_once("55551")
    tablet.is_for("Bob")
    tablet.page.touchscreen.tap(180, 250)
    tablet.sees("Ann: 21 in Choice.", "#question")


def test_keys_after_a_tap_on_another_name_are_that_players(phone, phones, table):
    tablet = phone(phones, "Ann", "Bob")
    tablet.stop_the_clock()
    tablet.press_at_once("55513")
    tablet.tap("Bob")
    tablet.press_at_once("31112")
    eventually(lambda: throws(table, "Bob") == ["11123"])
    assert throws(table, "Ann") == ["13555"]


def test_dice_keyed_after_time_was_called_on_one_player_do_not_go_to_the_next(phone, phones, table):
    enter(table, "Ann 44412")
    tablet = phone(phones, "Ann", "Bob")
    enter(table, "timeup")
    tablet.sees("Ann: 15 in Choice.", "#question")
    tablet.press_at_once("44446")
    tablet.tap("Go on")
    tablet.is_for("Bob")
    assert card(table, "Bob") == []


def test_a_shared_phone_undoes_in_the_order_of_entry_and_says_whose(phone, serve, tmp_path):
    table = new_table(tmp_path / "home", "Ann Bob", "classic")
    enter(table, "Ann 11123 1s", "Bob 66666 yacht", "Ann 44426 fours", "Bob 12345")
    tablet = phone(serve(table), "Ann", "Bob")
    for name, taken in (("Bob", "throw 12345"), ("Ann", "12 in Fours")):
        tablet.sees(f"{name}: {taken}", "#undoes")
        tablet.tap("Undo")
        tablet.sees(f"Taken back for {name}: {taken}.")
        tablet.is_for(name)
    assert (points(table, "Ann"), points(table, "Bob")) == (3, 50)


@pytest.mark.parametrize(("answer", "total"), [("Yes, five alike", 206), ("No", 106)])
def test_points_that_may_be_five_alike_ask_whether_they_were(phone, serve, tmp_path, answer, total):
    table = new_table(tmp_path / "home", "Ann", "yahtzee")
    enter(table, "44441 fours", "66666 yahtzee")
    ann = phone(serve(table), "Ann")
    ann.box("Large Straight")
    ann.tap("40")
    ann.tap(answer)
    ann.sees("Ann: 40 in Large Straight")
    assert points(table, "Ann") == total


def test_a_seat_is_freed_once_and_by_name(phone, phones, table):
    tablet = phone(phones, "Ann", "Bob", "Cy")
    phones.free("ann")
    tablet.sees("The laptop has freed Ann’s seat.")
    tablet.tap("Seats")
    tablet.stop_the_clock(shows="Who are you?")
    place = tablet.button("Free the seat of Bob").bounding_box()
    for _ in range(2):
        tablet.page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
        expect(tablet.button("Free the seat of Bob")).to_be_hidden()
    tablet.page.clock.run_for(600)
    expect(tablet.button("Bob")).to_be_enabled()
    assert phones.players_in(table.load().game) == {"cy"}


def test_undo_at_the_finish_only_proposes(phone, phones, table):
    enter(table, *full_rounds("Ann Bob Cy"), "tiebreak Bob 1 Cy 2", "tiebreak Ann 6")
    ann = phone(phones, "Ann")
    ann.tap("Undo")
    ann.sees("Take back for Ann: tie-break die (6)?")
    ann.sees("Ann wins!")


def test_a_scanner_apps_address_opens_in_another_browser(phone, phones, browser):
    scanner = phone(phones)
    real = Phone(browser, scanner.page.url, "Ann")
    real.sees("Round 1")
    real.page.context.close()


def test_a_page_whose_script_is_lost_says_what_to_do(phone, phones):
    ann = phone(phones, "Ann")
    expect(ann.page.get_by_text("use a newer browser")).to_have_count(0)
    ann.page.route("**/main.js", lambda route: route.abort())
    ann.page.reload()
    ann.sees("reload the page or use a newer browser: at least Safari 14.5, Chrome 88")


def test_a_page_says_that_the_laptop_has_stopped_and_comes_back(phone, serve, phones, table):
    ann = phone(phones, "Ann")
    phones.close()
    ann.sees("The laptop has stopped; the scores are saved.")
    serve(table)
    ann.keys("12345")
    ann.sees("Throw 1 of 3")


def test_boxes_tapped_by_habit_after_dice_at_the_bell_begin_no_turn(phone, phones, table):
    enter(table, "Bob 12345 ss", "Cy 12345 ss")
    ann = phone(phones, "Ann")
    ann.stop_the_clock()
    place = ann.page.locator("#boxes button").nth(2).bounding_box()
    table.clock.obey("0.01")
    ann.sees("Hands off the dice!")
    ann.page.clock.run_for(600)
    ann.keys("66613")
    ann.sees("Round 2")
    for _ in range(4):
        ann.page.clock.run_for(1000)
        ann.page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
    ann.sees("Ann: 22 in Choice.", "#hint")
    assert (ann.page.locator("#amounts").is_visible(), card(table, "Ann")) == (
        False,
        [("choice", 22)],
    )
    ann.keys("33312")
    ann.box("Threes")
    ann.sees("Ann: 9 in Threes.")


def test_a_mend_closes_the_amounts_that_were_open_for_the_next_turn(phone, phones, table):
    enter(table, *ROUND_1, "Bob 66612")
    ann = phone(phones, "Ann")
    ann.box("Threes")
    ann.sees("How many points in Threes?")
    ann.page.locator("#boxes button", has_text="Fours").dispatch_event("click")  # under the amounts
    ann.tap("Back")
    ann.sees("Key in five dice")


def test_a_double_tap_on_a_tie_break_die_does_not_ask_for_it_again(phone, phones, table):
    enter(table, *full_rounds("Ann Bob Cy"), "tiebreak Bob 5 Cy 5")
    ann = phone(phones, "Ann")
    ann.stop_the_clock("Tie-break")
    ann.press_at_once("5")
    expect(ann.page.locator("#tie li").first.get_by_role("img")).to_have_count(2)
    ann.press_at_once("5")
    assert "not taken" not in ann.page.locator("#hint").inner_text()


def test_a_stray_key_just_after_the_last_box_is_nobodys_tie_break_die(phone, phones, table):
    enter(table, *full_rounds("Ann Bob Cy")[:-1], "fix Cy choice 5", "Cy 12346")
    tablet = phone(phones, "Ann", "Cy")
    tablet.stop_the_clock()
    tablet.box("Yacht")
    tablet.sees("Tie for first")
    tablet.page.clock.run_for(600)
    tablet.press_at_once("2")
    tablet.sees("Those keys were not taken.")
    assert table.load().game.players[0].tie_break_dice == ()
