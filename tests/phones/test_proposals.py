"""What concerns the whole table: one phone proposes it, and another agrees."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scorekeeper.cli.prompt import phone_switch
from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.engine.game import total
from scorekeeper.engine.standings import status
from scorekeeper.languages.files import load
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.web import proposals
from tests.games import full_rounds
from tests.phones.clients import Client, Laptop, eventually
from tests.table.tables import Notes

SAID = load("en").refusals
BEGUN = ["Ann 44412 fours", "Bob 66612"]
OVER = [*full_rounds("Ann Bob Cy"), "fix Ann choice 20"]
ONE_ROUND = ["Ann 44412 fours", "Bob 66612 sixes", "Cy 11234 ones"]
PROPOSALS = {
    "endgame": (ONE_ROUND, None, ("endgame",), {}),
    "playon": ([*ONE_ROUND, "end"], None, ("playon",), {}),
    "playagain": (OVER, None, ("playagain",), {}),
    "calltime": (BEGUN, ["0.001"], ("calltime",), {}),
    "restartclock": (BEGUN, ["45", "pause"], ("restartclock",), {}),
    "join": (BEGUN, None, ("join", "Di"), {}),
    "leave": (BEGUN, None, ("leave", "Cy"), {}),
    "sit": (BEGUN, None, ("sit", "Bob"), {}),
    "mend": (OVER, None, ("mendpoints", "Ann"), {"box": "choice", "points": 5}),
    "undo": (OVER, None, ("undo", "Ann"), {}),
}
every_kind = pytest.mark.parametrize("kind", PROPOSALS)


def enter(table, lines):
    for line in lines:
        assert table.submit(line).saved, line


def totals(table):
    game = table.load().game
    return {player.name: total(player, game.rules) for player in game.players}


@pytest.fixture
def files(tmp_path):
    """A function that gives every save, clock and list of seats as it is now."""
    return lambda: {path: path.read_bytes() for path in tmp_path.glob("home/*/*.json")}


@pytest.fixture
def ann(phones):
    return Client(phones.address, "Ann")


@pytest.fixture
def bob(phones):
    return Client(phones.address, "Bob")


def tap_for(kind, table, phone):
    """Bring the game to where that kind can be proposed, and give the phone's tap."""
    lines, orders, arguments, fields = PROPOSALS[kind]
    enter(table, lines)
    for order in orders or []:
        table.clock.obey(order)
    time.sleep(0.002)
    return phone.written(*arguments, **fields)


@every_kind
def test_nothing_is_done_until_another_phone_agrees_and_then_only_once(
    table, ann, bob, files, kind
):
    tap, before = tap_for(kind, table, ann), files()
    assert ann.send(tap).is_proposed
    assert len(bob.proposals()) == 1
    assert (ann.tap("agree").why, files()) == (SAID["own_proposal"], before)
    agreement, another = bob.written("agree"), bob.written("agree")
    assert bob.send(agreement).status == 200
    after = files()
    assert after != before
    for phone, again in [(bob, agreement), (bob, another), (ann, tap)]:
        assert phone.send(again).status == 200
        assert (files(), bob.proposals()) == (after, [])


@every_kind
def test_a_watcher_sees_it_but_can_neither_agree_nor_decline(phones, table, ann, bob, files, kind):
    watcher = Client(phones.address)
    ann.send(tap_for(kind, table, ann))
    before = files()
    assert [watcher.tap(do).why for do in ("agree", "decline")] == [SAID["not_seated"]] * 2
    assert (files(), len(watcher.proposals())) == (before, 1)


@pytest.mark.parametrize("kind", sorted(PROPOSALS.keys() - {"join", "sit"}))
def test_a_watcher_cannot_propose(phones, table, ann, kind):
    answer = Client(phones.address).send(tap_for(kind, table, ann))
    assert (answer.status, ann.proposals()) in [(403, [])]


@pytest.mark.parametrize("arguments", [("join", "Di"), ("sit", "Ann")])
def test_a_watcher_may_ask_for_a_seat_but_never_confirms_that(phones, table, ann, arguments):
    enter(table, BEGUN)
    new = Client(phones.address)
    assert new.tap(*arguments).is_proposed
    assert (new.tap("agree").why, new.state()["seats"]) == (SAID["not_seated"], [])
    ann.tap("agree")
    assert [seat["id"] for seat in new.state()["seats"]] == [arguments[1].lower()]


def test_the_only_seated_phone_confirms_and_a_leavers_does_not_count(table, ann, bob):
    enter(table, [*BEGUN, "Bob leaves"])
    assert bob.tap("leave", "Cy").why == SAID["not_seated"]
    ann.tap("leave", "Cy")
    assert bob.tap("agree").why == SAID["not_seated"]
    assert table.load().game.seated == [0, 2]
    ann.tap("agree")
    assert table.load().game.seated == [0]


@every_kind
@pytest.mark.parametrize("end", ["a minute", "declined", "withdrawn"])
def test_one_that_has_ended_does_nothing_and_is_not_opened_by_being_sent_again(
    table, ann, bob, files, monkeypatch, kind, end
):
    tap = tap_for(kind, table, ann)
    ann.send(tap)
    agreement, before = bob.written("agree"), files()
    if end == "a minute":
        with monkeypatch.context() as patch:
            patch.setattr(proposals, "LIFETIME_SECONDS", 0)
            assert bob.proposals() == []
    else:
        (bob if end == "declined" else ann).tap("decline")
    ann.send(tap)
    assert (bob.send(agreement).why, bob.proposals(), files()) == (SAID["lapsed"], [], before)


def test_a_tap_that_was_a_minute_on_its_way_proposes_nothing(table, ann, bob):
    tap = {**json.loads(tap_for("leave", table, ann)), "waited": 61}
    assert (ann.send(json.dumps(tap)).why, bob.proposals()) == (SAID["lapsed"], [])


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("calltime", "Bob 66661"),
        ("calltime", "Cy 12345"),
        ("mend", "fix Ann choice 21"),
        ("mend", "fix Bob choice 30"),
        ("playagain", "undo Ann"),
        ("playagain", "rename Cy to Cyd"),
        ("join", "join Di"),
        ("leave", "Cy leaves"),
    ],
)
def test_it_lapses_when_what_it_would_do_has_changed(table, ann, bob, files, kind, line):
    ann.send(tap_for(kind, table, ann))
    agreement = bob.written("agree")
    enter(table, [line])
    before = files()
    assert (bob.send(agreement).why, files()) == (SAID["lapsed"], before)


def test_it_lapses_if_the_change_comes_just_as_it_is_agreed(table, ann, bob, monkeypatch):
    ann.send(tap_for("calltime", table, ann))
    submit_once = table.submit_once

    def after_another_throw(*arguments):
        enter(table, ["Bob 11123"])
        return submit_once(*arguments)

    monkeypatch.setattr(table, "submit_once", after_another_throw)
    assert (bob.tap("agree").why, totals(table)["Bob"]) == (SAID["lapsed"], 0)


def test_it_outlasts_play_that_leaves_it_the_same(table, ann, bob):
    ann.send(tap_for("join", table, ann))
    enter(table, ["Bob sixes", "Cy 12345 ss"])
    assert bob.proposals() == ["Seat Di as a new player?"]


def test_two_who_propose_the_same_and_two_who_agree_start_one_game(
    phones, table, ann, bob, tmp_path
):
    cy = Client(phones.address, "Cy")
    enter(table, OVER)
    table.clock.obey("off")
    for phone in (ann, bob):
        phone.tap("playagain")
    assert cy.proposals() == ["Play again, with Bob, Cy and Ann?"]
    with ThreadPoolExecutor(2) as threads:
        taps = [phone.written("agree") for phone in (bob, cy)]
        assert [it.status for it in threads.map(Client.send, (bob, cy), taps)] == [200, 200]
    assert Folder(tmp_path / "home").numbers() == [1, 2]
    assert (ann.state()["table"]["game"], ann.seat("Ann")["task"]) == (2, "play")
    assert ann.tap("playagain", game=1).why == SAID["game_moved_on"]


def test_calling_time_says_where_the_dice_go_in_each_phones_language(table, ann, bob):
    assert ann.tap("calltime").why == SAID["no_bell"]
    ann.send(tap_for("calltime", table, ann))
    assert ann.proposals() == [
        "Call time? Bob: 1 2 6 6 6 goes in Choice, for 21. "
        "Cy has no dice on record, and must still key them in."
    ]
    bob.headers["Accept-Language"] = "de"
    assert "Bob: 1 2 6 6 6 kommt ins Feld Chance" in bob.proposals()[0]
    bob.tap("agree")
    assert totals(table) == {"Ann": 12, "Bob": 21, "Cy": 0}


def test_a_mend_after_the_finish_says_who_would_win(table, ann, bob):
    enter(table, [*OVER, "fix Bob choice 18"])
    ann.tap("menddice", "Ann", box="choice", dice="11112")
    assert bob.proposals() == [
        "Mend for Ann, so that 20 in Choice becomes 6 in Choice (11112)? "
        "Then Bob wins. Ann’s total goes from 36 to 22."
    ]
    assert bob.tap("mendpoints", "Ann", box="choice", points=5).why == SAID["not_yours"]


def test_a_mend_that_ends_a_tie_says_that_its_dice_are_set_aside(table, ann, bob):
    enter(table, [*full_rounds("Ann Bob Cy"), "tiebreak Ann 5 Bob 4 Cy 1"])
    bob.tap("mendpoints", "Bob", box="sixes", points=12)
    assert ann.proposals() == [
        "Mend for Bob, so that 6 in Sixes (12346) becomes 12 in Sixes? Then Bob wins. "
        "Bob’s total goes from 32 to 38. The tie-break dice are set aside."
    ]
    ann.tap("agree")
    assert [each["text"] for each in ann.state()["table"]["mends"]] == [
        "Mended on Bob’s phone: 6 in Sixes (12346) is now 12 in Sixes."
    ]


def test_undo_after_a_tie_break_opens_a_mend_for_those_who_were_not_in_it(table, ann):
    enter(table, [*full_rounds("Ann Bob Cy"), "fix Ann choice 5", "tiebreak Bob 4 Cy 1"])
    assert ann.seat("Ann")["undo"]["mends"] == "yacht"


def test_a_rematch_gives_way_to_a_mend_whichever_was_proposed_first(table, ann, bob):
    mend = tap_for("mend", table, ann)
    bob.tap("playagain")
    agreement = ann.written("agree")
    ann.send(mend)
    assert ann.send(agreement).why == SAID["lapsed"]
    assert [each.tap("playagain").why for each in (ann, bob)] == [SAID["answer_first"]] * 2
    assert [text[:12] for text in bob.proposals()] == ["Mend for Ann"]


def test_an_earlier_tie_break_die_goes_back_with_those_thrown_since(table, ann, bob):
    enter(table, [*full_rounds("Ann Bob Cy"), "tiebreak Ann 5", "tiebreak Bob 4"])
    assert ann.tap("undo", "Ann").is_proposed
    assert bob.proposals() == [
        "Take back for Ann: tie-break die (5)? Take back for Bob: tie-break die (4)?"
    ]
    bob.tap("agree")
    game = table.load().game
    assert (status(game), [each.tie_break_dice for each in game.players]) == ("tiebreak", [()] * 3)


def test_a_leaver_comes_back_to_their_own_phone_even_if_leaving_ended_the_game(table, ann, bob):
    enter(table, [*full_rounds("Ann Cy Bob")[:-1], "fix Ann choice 20"])
    ann.tap("leave", "Bob")
    assert bob.proposals() == ["Let Bob leave this game, with no place in it? Then Ann wins."]
    bob.tap("agree")
    assert ann.tap("join", "Di").why == SAID["join_next_game"]
    bob.tap("join", "bob")
    ann.tap("agree")
    assert bob.seat("Bob")["task"] == "play"


@pytest.mark.parametrize(("line", "phase"), [("Cy 12345", "running"), ("Bob 66661", "paused")])
def test_the_clock_pauses_only_if_someone_must_wait_for_a_latecomer(table, ann, bob, line, phase):
    enter(table, [*full_rounds("Ann Bob Cy", ["ones"]), *BEGUN, line])
    table.clock.obey("45")
    ann.tap("join", "Di")
    bob.tap("agree")
    assert ann.state()["clock"]["phase"] == phase


def test_a_request_for_a_seat_ends_when_the_phone_takes_another_or_a_rival_gets_it(
    phones, ann, bob
):
    first, second, third = (Client(phones.address) for _ in range(3))
    for phone in (first, second, third):
        phone.tap("sit", "Ann")
    first.tap("sit", "Cy")
    assert bob.proposals() == ["Hand Ann’s seat to a new phone?"] * 2
    bob.tap("agree")
    assert (bob.proposals(), len(second.state()["seats"]), ann.state()["seats"]) == ([], 1, [])


def test_strangers_cannot_crowd_out_the_table(phones, table, ann, bob):
    answers = [Client(phones.address).tap("sit", "Ann") for _ in range(9)]
    assert [each.why for each in answers] == [None] * 8 + [SAID["too_many_proposals"]]
    assert ann.tap("leave", "Cy").is_proposed


def test_the_laptop_shows_a_proposal_agrees_and_follows_a_rematch_with_its_clock(yacht):
    yacht("play Ann Bob Cy --event Cabin --timer --seconds 30", stdin="\n".join(OVER))
    with Laptop() as laptop:
        laptop.enter("agree", "No phone's proposal is open")
        ann, bob = Client(laptop.address, "Ann"), Client(laptop.address, "Bob")
        ann.tap("playagain")
        laptop.wait_for("Play again, with Bob, Cy and Ann? Type agree")
        bob.tap("agree")
        laptop.wait_for("Game 2")
        laptop.enter("Cy 12345 ss", "Cy scores 30")
        assert 20 < ann.state()["clock"]["left"] <= 30
    assert [game["event"] for game in yacht.json("games")] == ["Cabin", "Cabin"]
    assert (yacht.json()["game"], yacht.player("Cy")["total"]) == (2, 30)


def test_the_laptop_does_not_agree_to_one_that_has_just_replaced_another(yacht, monkeypatch):
    yacht("play Ann Bob Cy", stdin="\n".join(BEGUN))
    session = Session(Folder(yacht.home), Notes())
    with closing(Sitting(session, Setup(listen="127.0.0.1:0"), is_live=True)) as sitting:
        ann = Client(sitting.phones.on.address, "Ann")
        for name in ("Bob", "Cy"):
            ann.tap("leave", name)
            assert f"Let {name} leave" in eventually(sitting.news_of_a_proposal).text
        assert "has just changed" in str(sitting.submit("agree").refusal.reason)
        monkeypatch.setattr(phone_switch, "_TO_READ_SECONDS", 0)
        assert sitting.submit("agree").refusal is None
    assert [yacht.player(name)["left"] for name in ("Bob", "Cy")] == [False, True]
