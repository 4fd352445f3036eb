"""What each tap does, and that it does it exactly once."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine.game import total
from scorekeeper.errors import StorageError
from scorekeeper.languages.files import load
from scorekeeper.reasons import Reason
from scorekeeper.store import folder
from scorekeeper.table import repeats
from scorekeeper.table.table import Table
from scorekeeper.web.taps import read_tap
from scorekeeper.web.words import PhoneError
from tests import naive
from tests.games import BOX, full_rounds
from tests.phones.clients import Client, eventually
from tests.table.tables import new_table


def player(table, name):
    game = table.load().game
    return game.players[game.names.index(name)]


def points(table, name):
    return total(player(table, name), table.load().game.rules)


def ring(table):
    table.clock.obey("0.001")
    eventually(lambda: table.clock.reading(table.load().game).phase == "rung")


def test_the_page_is_told_what_each_box_would_pay(phones):
    ann = Client(phones.address, "Ann")
    ann.tap("throw", "Ann", dice="44426")
    ann.tap("throw", "Ann", dice="44441", kept="444")
    expected = {box: naive.naive_score((4, 4, 4, 4, 1), box, naive.CALLS) for box in naive.BOXES}
    assert (ann.seat("Ann")["pays"], ann.seat("Ann")["throwsLeft"]) == (expected, 1)


def test_points_without_dice_are_doubled_after_a_call(phones, table):
    ann = Client(phones.address, "Ann")
    ann.tap("call", "Ann", box="sixes")
    assert ann.seat("Ann")["amounts"].keys() == {"sixes"}
    shown = [(each["points"], each["shown"]) for each in ann.seat("Ann")["amounts"]["sixes"]]
    assert shown == [(6 * n, 12 * n) for n in range(6)]
    assert "cannot pay 13" in ann.tap("points", "Ann", box="sixes", points=13).why
    ann.tap("points", "Ann", box="sixes", points=18)
    assert points(table, "Ann") == 36


def test_a_forced_joker_offers_only_its_own_box(serve, tmp_path):
    table = new_table(tmp_path / "home", "Ann", "yahtzee")
    table.submit("66666 yahtzee")
    ann = Client(serve(table).address, "Ann")
    ann.tap("throw", "Ann", dice="44444")
    assert (ann.seat("Ann")["pays"], ann.seat("Ann")["extra"]) == ({"fours": 20}, 100)
    assert "are a joker" in ann.tap("score", "Ann", box="choice").why


def test_a_repeat_is_answered_as_the_first_was_even_after_an_undo_and_a_restart(
    serve, phones, table
):
    ann = Client(phones.address, "Ann")
    throw = ann.written("throw", "Ann", dice="44426")
    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(ann.send, [throw] * 6))
    assert table.load().log.position == 1
    table.submit("undo")
    phones.close()
    serve(table, f"127.0.0.1:{phones.place.port}")
    answers.append(ann.send(throw))
    assert {answer.status for answer in answers} == {200}
    assert table.load().log.position == 0
    table.submit("Bob 12345")  # which discards the undone step
    assert (ann.send(throw).status, player(table, "Ann").throws) == (200, ())


@pytest.mark.parametrize(
    "lines", [["Ann 12345"], ["Ann 12345 ss"], ["Ann call 6s"], ["Ann 12345", "Ann keep 12"]]
)
def test_a_tap_for_a_turn_that_has_moved_on_is_refused(phones, table, lines):
    ann = Client(phones.address, "Ann")
    late = ann.written("throw", "Ann", dice="44426")
    for line in lines:
        table.submit(line)
    assert "the turn had changed" in ann.send(late).why
    assert table.load().log.position == len(lines)


def test_a_throw_that_the_typist_and_the_phone_both_enter_counts_once(phones, table):
    both = Client(phones.address, "Ann", "Bob")
    both.tap("throw", "Ann", dice="44412")
    table.submit("Bob 66612")
    table.submit("reseat Cy Bob Ann")
    assert "on record already" in table.preview("Ann 44412").text
    assert table.submit("Ann 44412 keep 444").reason.code == "may_be_a_repeat"
    assert "on record already" in both.tap("throw", "Bob", dice="66612").why
    assert [len(player(table, name).throws) for name in ("Ann", "Bob")] == [1, 1]
    both.tap("throw", "Ann", dice="44412")  # from the same hand, it is another throw
    table.submit("Ann 444+12")
    both.tap("throw", "Bob", dice="66612", kept="666")
    assert [len(player(table, name).throws) for name in ("Ann", "Bob")] == [3, 2]


def test_what_others_enter_does_not_make_a_tap_stale(phones, table):
    ann = Client(phones.address, "Ann")
    throw = ann.written("throw", "Ann", dice="44426")
    for line in ("Bob 12345 ss", "Cy call 6s", "reseat Cy Bob Ann", "join Di", "rename Ann Jo"):
        table.submit(line)
    assert ann.send(throw).status == 200
    assert len(player(table, "Jo").throws) == 1


def test_a_tap_from_the_last_game_lands_in_that_game_and_not_in_the_next(phones, table, tmp_path):
    ann = Client(phones.address, "Ann")
    late = ann.written("throw", "Ann", dice="44426")
    rematch = new_table(tmp_path / "home", "Ann Cy Bob")
    phones.move_to(rematch)
    assert ann.send(late).status == 200
    assert (table.load().log.position, rematch.load().log.position) == (1, 0)
    assert ann.tap("throw", "Ann", dice="12345").status == 200
    assert rematch.load().log.position == 1


def test_taps_that_wait_together_have_their_own_answers_and_show_only_once_saved(
    phones, table, monkeypatch
):
    def write(path, document):
        saves.append(len(document["entries"]))
        eventually(lambda: may_go_on)
        write_document(path, document)

    clients = {name: Client(phones.address, name) for name in ("Ann", "Bob", "Cy")}
    taps = {
        name: each.written("points", name, box="ones", points=1) for name, each in clients.items()
    }
    taps["Bob"] = taps["Bob"].replace('"points": 1', '"points": 9')
    saves, may_go_on, write_document = [], [], folder.write_document
    monkeypatch.setattr(folder, "write_document", write)
    sent = [clients["Ann"].begin("/tap", taps["Ann"])]
    eventually(lambda: saves)
    sent += [clients[name].begin("/tap", taps[name]) for name in ("Bob", "Cy")]
    assert [each["total"] for each in clients["Cy"].state()["table"]["players"]] == [0, 0, 0]
    may_go_on.append(True)
    for connection, status in zip(sent, [200, 409, 200], strict=True):
        with closing(connection):
            assert connection.getresponse().status == status
    assert saves == [1, 2]


def test_nothing_is_confirmed_or_shown_unless_it_is_saved(phones, table, monkeypatch):
    def fail(path, document):
        raise StorageError(f"Cannot write {path}: the disk is full.")

    ann = Client(phones.address, "Ann")
    phones.next_notice()
    monkeypatch.setattr(folder, "write_document", fail)
    answer = ann.tap("throw", "Ann", dice="44426")
    assert answer.status == 507
    assert "could not save" in answer.why
    assert "json" not in answer.why
    assert "the disk is full" in phones.next_notice().text
    assert ann.seat("Ann")["throwsLeft"] == 3


def test_after_the_bell_dice_are_placed_and_nothing_is_chosen(phones, table):
    both = Client(phones.address, "Ann", "Bob")
    both.tap("throw", "Ann", dice="66123")
    assert "clock was changed" in both.tap("place", "Ann", dice="66123").why
    ring(table)
    assert (both.seat("Ann")["task"], both.seat("Ann")["placedIn"]) == ("place", "choice")
    assert "Time is up" in both.tap("score", "Ann", box="sixes").why
    assert "Time is up" in both.tap("call", "Bob", box="sixes").why
    assert "Time is up" in both.tap("points", "Bob", box="yacht", points=50).why
    both.tap("place", "Ann", dice="66123")
    both.tap("place", "Bob", dice="12345")
    assert (points(table, "Ann"), points(table, "Bob")) == (18, 30)


@pytest.mark.parametrize(("waited", "status"), [(60, 200), (0, 409)])
def test_a_box_that_was_tapped_before_the_bell_stands_however_late_it_comes(
    phones, table, waited, status
):
    ann = Client(phones.address, "Ann")
    ann.tap("throw", "Ann", dice="66123")
    ring(table)
    assert ann.tap("score", "Ann", box="ones", waited=waited).status == status


@pytest.mark.parametrize(
    ("lines", "do", "fields", "total"),
    [
        (["Ann 66612"], "score", {"box": "ones"}, 1),
        ([], "points", {"box": "sixes", "points": 18}, 18),
    ],
)
@pytest.mark.parametrize("waited", [60, 0.001])
def test_so_does_one_that_comes_after_time_was_called(
    phones, table, lines, do, fields, total, waited
):
    ann = Client(phones.address, "Ann")
    for line in lines:
        table.submit(line)
    tap = ann.written(do, "Ann", waited=waited, **fields)
    ring(table)
    for line in ("timeup", "Bob 12345", "rename Ann to Jo"):
        table.submit(line)
    placed = points(table, "Jo")
    assert [ann.send(tap).status for _ in range(2)] == [200 if waited == 60 else 409] * 2
    assert (points(table, "Jo"), points(table, "Bob")) == (total if waited == 60 else placed, 30)
    assert ann.state()["table"]["mends"] == []


def test_so_does_the_last_box_of_a_game_which_the_call_of_time_has_ended(phones, table):
    for line in [*full_rounds("Ann Bob Cy")[:-3], "Bob yacht 0", "Cy 66666 yacht", "Ann 12346"]:
        table.submit(line)
    ann = Client(phones.address, "Ann")
    tap = ann.written("throw", "Ann", dice="55555", waited=60)
    table.submit("timeup")
    assert ann.state()["table"]["stage"] == "finished"
    assert [ann.send(tap).status, ann.tap("score", "Ann", box="yacht").status] == [200, 200]
    assert ann.state()["table"]["stage"] == "tiebreak"


def test_a_newcomer_adds_their_name_once_and_after_the_first_entry_must_ask(phones, table):
    di, ed = Client(phones.address), Client(phones.address)
    assert "taken for dice" in di.tap("join", "44441").why
    join = di.written("join", " Di ")
    assert [di.send(join).status, di.send(join).status] == [200, 200]
    for name in ("di", "Bob"):
        assert "add another name" in ed.tap("join", name).why
    assert ed.state()["seats"] == []
    di.tap("throw", "Di", dice="12345")
    assert ed.tap("join", "Ed").is_proposed
    assert table.load().game.names == ["Ann", "Bob", "Cy", "Di"]


def names_on(phone):
    state = phone.state()
    ids = [seat["id"] for seat in state["seats"]]
    return [each["name"] for each in state["table"]["players"] if each["id"] in ids]


def test_a_seat_follows_its_player_through_new_names_and_seats(phones, table):
    ann = Client(phones.address, "Ann")
    for line in ("rename Ann Annie", "rename Bob Ann", "reseat Cy Ann Annie", "join Bob"):
        table.submit(line)
    assert names_on(ann) == ["Annie"]
    assert ann.tap("throw", "Ann", dice="12345").status == 403
    table.submit("undo 4")
    assert names_on(ann) == ["Ann"]


def test_a_newcomer_does_not_get_the_seat_of_one_whose_joining_was_undone(phones, table):
    di = Client(phones.address)
    di.tap("join", "Di")
    table.submit("undo")
    table.submit("join Ed")
    assert names_on(di) == []


@pytest.mark.parametrize(
    "commands",
    [
        ["rename Ann Jo"],
        ["rename Ann Jo", "rematch"],
        ["rename Ann Jo", "new Ann Bob Cy Jo"],
        ["rename Ann Jo", "reseat Cy Jo Bob", "timeup Cy 66655", "edit --set full_house=1"],
    ],
)
def test_a_seat_stays_with_its_player_whatever_is_done_between_two_runs(
    serve, phones, yacht, commands
):
    ann = Client(phones.address, "Ann")
    phones.close()
    yacht.enter(*commands)
    serve(Table(folder.Folder(yacht.home), yacht.json()["game"]))
    assert names_on(ann) == ["Jo"]


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=6),
    max_leaves=8,
)
_THROW = {
    "do": "throw",
    "id": "1",
    "game": 1,
    "seat": "",
    "revision": "",
    "dice": [1] * 5,
    "kept": [],
}


@given(st.binary(max_size=30) | st.dictionaries(st.sampled_from([*_THROW, "x"]), _VALUES))
def test_any_request_is_a_tap_or_is_refused_in_words(change):
    body = change if isinstance(change, bytes) else json.dumps(_THROW | change).encode()
    try:
        tap = read_tap(body)
    except PhoneError as error:
        assert error.in_words(load("en")).endswith(".")
    else:
        assert [type(die) for die in tap.dice] == [int] * 5


def test_a_typist_who_lags_does_not_replace_a_phones_newer_throw(phones, table):
    ann = Client(phones.address, "Ann")
    ann.tap("throw", "Ann", dice="66123")
    ann.tap("throw", "Ann", dice="66645", kept="66")
    for line in ("Ann rolled 66123", "Ann 66123 sixes", "Ann 66+645"):
        assert "on record already" in table.preview(line).text
    assert table.submit("Ann 66123").reason.code == "may_be_a_repeat"
    table.submit("Ann 66645 sixes")
    assert player(table, "Ann").turns[-1].points == 18


def test_a_turn_that_a_phone_has_ended_is_not_typed_as_the_next(phones, table):
    ann = Client(phones.address, "Ann")
    ann.tap("throw", "Ann", dice="44446")
    ann.tap("score", "Ann", box="four_of_a_kind")
    in_mid_round = table.submit("Ann 44446 fours")
    earlier = Reason(
        "on_record_in_box", player="Ann", dice=(4, 4, 4, 4, 6), box=BOX["four_of_a_kind"]
    )
    assert (in_mid_round.reason, in_mid_round.advice) == (earlier, ())
    for line in ("Bob 12345 ss", "Cy 12345 ss"):
        table.submit(line)
    doubt = Reason("may_be_a_repeat", earlier=earlier)
    assert table.preview("Ann 44446 fours").text == str(doubt)
    assert table.submit("Ann 44446 fours").reason == doubt
    assert len(player(table, "Ann").turns) == 1
    table.submit("Ann 44446 fours")
    assert len(player(table, "Ann").turns) == 2


def test_a_turn_that_was_typed_is_not_tapped_as_the_next(phones, table):
    cy = Client(phones.address, "Cy")
    for line in ("Ann 12345 ss", "Bob 12345 ss", "Cy 55566 fh"):
        table.submit(line)
    tap = cy.written("throw", "Cy", dice="55566")
    for _ in range(2):  # the first answer may be lost on its way
        assert "on record already" in cy.send(tap).why
    assert cy.tap("throw", "Cy", dice="55566").status == 200


def test_dice_that_were_taken_back_can_be_entered_by_the_other_side(phones, table):
    ann = Client(phones.address, "Ann")
    ann.tap("throw", "Ann", dice="12345")
    ann.tap("throw", "Ann", dice="66666")
    ann.tap("undo", "Ann")
    table.submit("Ann 66666")
    assert [len(each.dice) for each in player(table, "Ann").throws] == [5, 5]


def test_a_typist_a_whole_turn_behind_changes_neither_turn(phones, table):
    cy = Client(phones.address, "Cy")
    for line in ("Ann 12345 ss", "Bob 12345 ss"):
        table.submit(line)
    cy.tap("throw", "Cy", dice="44426")
    cy.tap("score", "Cy", box="fours")
    cy.tap("throw", "Cy", dice="33312")
    for line in ("Cy 44426 fours", "Cy 44426 fours", "Cy 44426"):
        refusal = table.submit(line)
        earlier = refusal.reason.values.get("earlier", refusal.reason)
        assert (earlier.values["box"], refusal.advice) == (BOX["fours"], ())
    assert len(player(table, "Cy").throws) == 1


def test_a_tie_break_die_that_both_enter_counts_once(phones, table):
    for line in full_rounds("Ann Bob Cy"):
        table.submit(line)
    both = Client(phones.address, "Ann", "Bob")
    both.tap("tiebreak", "Ann", die=4)
    table.submit("Bob 4 Cy 1")
    earlier = Reason("on_record", player="Ann", dice=(4,))
    assert table.submit("Bob 6 Ann 4").reason == Reason("may_be_a_repeat", earlier=earlier)
    assert "on record already" in both.tap("tiebreak", "Bob", die=4).why
    assert both.tap("tiebreak", "Bob", die=4).status == 200
    assert [player(table, name).tie_break_dice for name in ("Ann", "Bob")] == [(4,), (4, 4)]


def test_after_a_while_only_the_turn_in_progress_is_compared(phones, table, monkeypatch):
    monkeypatch.setattr(repeats, "_LONGEST_LAG_SECONDS", -1)
    cy = Client(phones.address, "Cy")
    for line in ("Ann 12345 ss", "Bob 12345 ss", "Cy 55566 fh"):
        table.submit(line)
    assert cy.tap("throw", "Cy", dice="55566").status == 200
    assert table.submit("Cy 55566").reason.code == "may_be_a_repeat"
