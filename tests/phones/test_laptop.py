"""The real prompt with phones on."""

import json
import random
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

import pytest

from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.web import phones as phones_module
from tests import naive
from tests.benchmarks.measuring import EIGHT
from tests.games import full_rounds
from tests.phones.clients import Client, Laptop, eventually, tap_in
from tests.running import finish
from tests.table.tables import Notes
from tests.terminal import Terminal


def test_the_code_gives_way_to_the_first_entry():
    with Laptop("Ann", "Bob") as laptop:
        laptop.wait_for("Ann>")
        di = Client(laptop.address)
        di.tap("join", "Di")
        with closing(di.stream()):
            laptop.wait_for("Connected: Di.")
        di.tap("throw", "Di", dice="44426")
        laptop.wait_for("Di throws 2 4 4 4 6")
        assert "http" not in laptop.text
        assert laptop.lines[2].count("phone") == 1
        laptop.enter("phones", "Asleep or out of touch: Di.")
        laptop.type("a", "Four of a Kind")


def test_where_the_code_will_not_fit_the_address_stands_alone():
    with Laptop("Ann", rows=16) as laptop:
        assert "▄" not in laptop.text
        assert Client(laptop.address).ask("/").status == 200


def test_in_a_pipe_the_address_alone_is_printed(yacht):
    process = yacht.start("play Ann --phones --listen 127.0.0.1:0", stdin=subprocess.PIPE)
    lines = [process.stdout.readline().decode() for _ in range(2)]
    Client(lines[1].strip(), "Ann").tap("points", "Ann", box="yacht", points=50)
    assert finish(process).code == 0
    assert yacht.player("Ann")["total"] == 50


def test_phones_are_switched_on_freed_and_switched_off_at_the_prompt(yacht):
    assert "yacht play --phones" in yacht.refuses("phones")
    with Terminal("play", "Ann", "Bob") as laptop:
        laptop.wait_for("Ann>")
        laptop.enter("phones --listen 127.0.0.1:0", "Scan the code")
        address = Laptop.address_shown(laptop)
        first, second = Client(address, "Ann"), Client(address)
        laptop.enter("", "Four of a Kind")
        second.tap("sit", "Ann")
        first.tap("throw", "Ann", dice="12345")
        laptop.wait_for("Ann throws")
        laptop.wait_for("seat to a new phone? Type agree")
        laptop.enter("phones free Bob", "No phone has Bob's seat")
        laptop.enter("phones free a", "Ann's seat is free")
        assert second.tap("sit", "Ann").status == 200
        laptop.enter("phones off", "Phones are off")
        with pytest.raises(ConnectionError):
            second.ask("/")


def test_a_line_without_a_name_stays_with_the_typists_player_while_phones_throw(yacht):
    with Laptop("Ann", "Bob", "Cy") as laptop:
        both = Client(laptop.address, "Ann", "Cy")
        laptop.wait_for("Bob>")
        laptop.enter("44441", "Bob throws")
        laptop.type("fou", "> fou")
        both.tap("throw", "Ann", dice="44422")
        laptop.wait_for("Ann throws")
        laptop.enter("rs", "Bob scores 16 in Fours")
        laptop.enter("Ann 44423", "Ann throws 2 3 4 4 4")
        both.tap("throw", "Cy", dice="44444")
        laptop.wait_for("Cy throws")
        laptop.enter("fours", "Ann scores 12 in Fours")


@pytest.mark.parametrize("typed", ["fix Ann 44442", "undo Ann", "Ann 44442"])
def test_a_line_for_a_phones_player_does_not_keep_the_prompt_once_she_goes_on(yacht, typed):
    yacht("new Ann Cy")
    with closing(_prompt(yacht)) as sitting:
        ann = Client(sitting.phones.on.address, "Ann")
        ann.tap("throw", "Ann", dice="44412")
        sitting.catch_up()
        sitting.submit(typed)
        assert sitting.prompt == ("Ann> " if typed == "Ann 44442" else "Cy> ")
        ann.tap("throw", "Ann", dice="44446")
        sitting.catch_up()
        sitting.submit("33312 3s")
    assert [yacht.player(name)["total"] for name in ("Ann", "Cy")] == [0, 9]


@pytest.mark.parametrize(
    ("has_scored", "line", "code"),
    [(False, "22214 twos", "prompt_on_a_phone"), (True, "66612", "prompt_a_phones_dice")],
)
def test_in_seat_order_a_typist_who_is_early_or_late_is_asked(yacht, has_scored, line, code):
    yacht("new Cy Di --rules classic")
    with closing(_prompt(yacht)) as sitting:
        cy = Client(sitting.phones.on.address, "Cy")
        cy.tap("throw", "Cy", dice="66612")
        if has_scored:
            cy.tap("score", "Cy", box="sixes")
        sitting.catch_up()
        before = yacht.saves()
        sitting.submit(line)
        assert (sitting.held.open.refusal.reason.code, yacht.saves()) == (code, before)
        sitting.submit(sitting.held.open.refusal.advice[0].line, is_edit=True)
        assert (sitting.held.open, yacht.saves() != before) == (None, True)


@pytest.mark.parametrize(
    ("seats", "line", "code"),
    [
        (["Ann", "Bob"], "5", "prompt_on_a_phone"),
        (["Ann"], "4", "prompt_a_phones_dice"),
        (["Ann", "Bob", "Cy"], "tiebreak 4", "prompt_a_phones_dice"),
    ],
)
def test_a_tie_break_die_with_no_name_that_may_be_a_phones_is_asked_about(yacht, seats, line, code):
    yacht("play Ann Bob Cy", stdin="\n".join([*full_rounds("Ann Bob Cy"), "fix Cy choice 5"]))
    with closing(_prompt(yacht)) as sitting:
        Client(sitting.phones.on.address, *seats).tap("tiebreak", "Ann", die=4)
        sitting.catch_up()
        assert (sitting.submit("timeup").beeps, sitting.held.open) == (True, None)
        sitting.submit(line)
        assert (sitting.held.open.refusal.reason.code, yacht.player("Bob")["tiebreak"]) == (
            code,
            [],
        )
        sitting.submit("Bob 4")
    assert yacht.player("Bob")["tiebreak"] == [4]


def _prompt(yacht, listen="127.0.0.1:0"):
    return Sitting(Session(Folder(yacht.home), Notes()), Setup(listen=listen), is_live=True)


def test_a_phones_throw_is_refused_after_a_restart_and_in_every_other_terminal(yacht):
    yacht("new Ann Cy")
    with closing(_prompt(yacht)) as sitting:
        Client(sitting.phones.on.address, "Ann").tap("throw", "Ann", dice="44412")
    with closing(_prompt(yacht, listen=None)) as sitting:
        sitting.submit("Ann 44412")
        assert sitting.held.open.refusal.reason.code == "may_be_a_repeat"
    assert "enter it once more" in yacht.refuses("throw Ann 44412")
    assert len(yacht.player("Ann")["throws"]) == 1
    yacht("throw Ann 44412")
    assert len(yacht.player("Ann")["throws"]) == 2


def test_the_laptop_says_that_a_mend_was_made_on_a_phone(yacht):
    yacht("play Ann Cy", stdin="Ann 44412 fours")
    with Laptop() as laptop:
        Client(laptop.address, "Ann").tap("move", "Ann", box="fours", to="choice")
        laptop.wait_for("Fixed on Ann's phone: 12 in Fours")
    assert "Fixed on Ann's phone" in yacht("log").words


@pytest.mark.parametrize("line", ["", "timeup"])
def test_time_is_called_on_those_whose_bell_it_is_and_not_on_a_latecomer(yacht, line):
    yacht("play Ann Bob", stdin="Ann fours 4 points\nBob fours 8\nAnn 66661\nBob 55512")
    with closing(_prompt(yacht, listen=None)) as sitting:
        sitting.submit("timer 0.001")
        eventually(sitting.bell.rung_for)
        sitting.submit("add Di")
        sitting.submit(line) if line else sitting.submit_empty_line()
        sitting.submit("Di 11112 twos")
    assert [yacht.player(name)["total"] for name in ("Ann", "Bob", "Di")] == [29, 26, 2]
    replayed = json.loads(yacht("replay - --json", stdin=yacht("export").out).out)
    assert replayed["players"] == yacht.json()["players"]


@pytest.mark.parametrize(("answer", "game"), [("", 1), ("y", 1), ("n", 2)])
def test_the_same_command_again_asks_whether_to_go_on_with_todays_game(yacht, answer, game):
    yacht("play Ann Bob Cy", stdin="Ann 44412 fours\nrename Bob to Rob")
    with Terminal("play", "cy", "Ann", "Bob") as laptop:
        laptop.wait_for("Game 1 from today is unfinished")
        laptop.enter(answer, f"Game {game}")
        laptop.wait_for("Four of a Kind")
    assert yacht.json()["game"] == game


@pytest.mark.parametrize("arguments", ["Ann Bob", "Ann Bob Cy --rules yatzy"])
def test_other_players_or_rules_start_a_game_without_a_question(yacht, arguments):
    yacht("play Ann Bob Cy", stdin="Ann 44412 fours")
    with Terminal("play", *arguments.split()) as laptop:
        laptop.wait_for("Ann>")
    assert yacht.json()["game"] == 2


def test_undo_asks_before_it_takes_a_phones_entry_in_place_of_the_typists(yacht):
    def totals():
        return [yacht.player(name)["total"] for name in ("Ann", "Bob")]

    with Laptop("Ann", "Bob", "Cy") as laptop:
        ann = Client(laptop.address, "Ann")
        laptop.enter("Bob 44441 fours", "Bob scores")
        ann.tap("points", "Ann", box="yacht", points=50)
        laptop.wait_for("Ann scores")
        laptop.enter("undo", "Undo that? Type y or n.")
        laptop.enter("n", "Nothing was undone")
        assert totals() == [50, 16]
        laptop.enter("oops", "Undo that? Type y or n.")
        laptop.enter("y", "Undone: Ann")
        laptop.enter("undo", "Undone: Bob")
        assert totals() == [0, 0]


def test_why_a_line_was_refused_stays_in_view_while_phones_enter():
    with Laptop("Ann", "Bob") as laptop:
        ann = Client(laptop.address, "Ann")
        laptop.enter("Bob fours 13", "Refused:")
        ann.tap("throw", "Ann", dice="12345")
        laptop.wait_for("(30)")
        assert "Refused:" in laptop.text


def test_after_the_bell_enter_calls_time_for_the_seats_without_a_phone(yacht):
    with Laptop("Ann", "Bob", "Cy") as laptop:
        Client(laptop.address, "Ann").tap("throw", "Ann", dice="12345")
        laptop.wait_for("Ann throws")
        laptop.enter("Bob 66661", "Bob throws")
        laptop.enter("timer 0.01", "call time: Bob 25 in Choice; no dice yet for Cy")
        laptop.enter("", "That leaves out Ann")
        laptop.enter("", "Enter leaves the phones")
        assert [yacht.player(name)["total"] for name in ("Ann", "Bob")] == [0, 25]
        laptop.enter("timeup", "Ann 30 in Little Straight")


def test_the_usual_causes_are_named_once_if_no_phone_comes(yacht, monkeypatch):
    yacht("new Ann")
    session = Session(Folder(yacht.home), Notes())
    with closing(Sitting(session, Setup(listen="127.0.0.1:0"), is_live=True)) as sitting:
        assert sitting.phones.next_notice(sitting.game) is None
        monkeypatch.setattr(phones_module, "A_WHILE_SECONDS", -1)
        text = sitting.phones.next_notice(sitting.game).text
        assert all(word in text for word in ("another Wi-Fi", "guest", "VPN", "firewall"))
        assert sitting.phones.next_notice(sitting.game) is None


def test_nothing_from_the_server_is_printed_over_the_card():
    with Laptop("Ann") as laptop:
        ann = Client(laptop.address, "Ann")
        laptop.enter("", "Four of a Kind")
        with socket.create_connection(("127.0.0.1", ann.url.port)) as connection:
            connection.sendall(b"\x16\x03 not HTTP\r\n\r\n")
            assert b"400" in connection.recv(100)
        ann.ask("/", Upgrade="websocket", Connection="Upgrade")
        ann.begin("/tap", "{", **{"Content-Length": "99"}).close()
        with closing(ann.stream()):
            ann.tap("throw", "Ann", dice="12345")
            laptop.wait_for("Ann throws")
            assert laptop.finish("quit\r") == 0
    for word in (b"HTTP", b"upgrade", b"Exception", b"Cancel"):
        assert word not in laptop.received


def test_without_phones_no_web_library_is_imported_and_nothing_is_said(yacht):
    script = (
        "from scorekeeper.cli.app import run; import sys; run(['play', 'Ann']); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], input="12345 ss", text=True)
    card, _, modules = printed.strip().rpartition("\n")
    assert not {"starlette", "uvicorn", "segno", "ifaddr", "scorekeeper.web"} & set(modules.split())
    assert "phone" not in card
    assert not (yacht.home / "phones").exists()


def _send_badly(client, body, chance):
    """Send until it is answered, sometimes hanging up first or sending it twice."""
    answers = []

    def attempt():
        with suppress(OSError, HTTPException):
            if chance.random() < 0.3:
                client.begin("/tap", body).close()
            answers.append(client.send(body))
        return answers and chance.random() < 0.7

    eventually(attempt)
    assert {answer.status for answer in answers} == {200}


def _play_badly(client, name, rounds, confirmed):
    chance, sent = random.Random(name), []

    def state_when_awaited():
        with (
            suppress(OSError, HTTPException, TypeError, ValueError),
            closing(client.stream()) as it,
        ):
            if it.status == 429:  # these clients are quicker than any thumb
                return None
            return it.state(lambda state: state["seats"][0]["task"] == "play")

    for box in naive.BOXES[:rounds]:
        throws = [[chance.randint(1, 6) for _ in range(5)] for _ in range(2)]
        taps = [("call", {"box": box}), *(("throw", {"dice": dice}) for dice in throws)]
        for do, fields in [*taps, ("score", {"box": box})]:
            sent.append(json.dumps(tap_in(eventually(state_when_awaited), do, name, **fields)))
            _send_badly(client, sent[-1], chance)
            confirmed.append((name, do))
            _send_badly(client, chance.choice(sent), chance)  # an old one, arriving late
        yield 2 * naive.naive_score(throws[-1], box, naive.CALLS)


def _run_until(laptop, condition):
    """Unlike `wait_for`, this does not wait for the screen to settle."""

    def is_met():
        laptop.read(0)
        return condition()

    eventually(is_met)


def test_eight_at_once_on_a_bad_network_with_the_laptop_killed_in_mid_round(yacht):
    confirmed, rounds = [], 3
    with ThreadPoolExecutor(8) as threads:
        with Laptop(*EIGHT) as laptop:
            clients = {name: Client(laptop.address, name) for name in EIGHT}
            games = [_play_badly(it, name, rounds, confirmed) for name, it in clients.items()]
            playing = [threads.submit(sum, game) for game in games]
            _run_until(laptop, lambda: len(confirmed) >= 12)
        with Laptop(listen=laptop.listen) as laptop:
            _run_until(laptop, lambda: len(confirmed) >= 45)
        with Laptop(listen=laptop.listen) as laptop:
            laptop.wait_for(lambda: all(each.done() for each in playing))
    totals = [each.result() for each in playing]
    assert [yacht.player(name)["total"] for name in EIGHT] == totals
    words = {"Called": "call", "Threw": "throw", "Scored": "score"}
    events = [step.event for step in Folder(yacht.home).load(1).log.steps]
    assert len(confirmed) == 8 * 4 * rounds
    assert Counter((EIGHT[it.seat], words[type(it).__name__]) for it in events) == Counter(
        confirmed
    )


def test_enter_on_a_refused_die_does_not_throw_it_once_the_game_has_moved_on(yacht):
    yacht("new Ann Bob")
    yacht.enter(*full_rounds("Ann Bob"))
    with Laptop() as laptop:
        bob = Client(laptop.address, "Bob")
        laptop.enter("Ann 5", "Ann throws 5")
        laptop.enter("Ann 4", "Refused:")
        bob.tap("tiebreak", "Bob", die=5)
        laptop.enter("", "moved on since this line was refused")
        assert yacht.player("Ann")["tiebreak"] == [5]
        laptop.enter("", "Ann throws 4")  # which the refusal has said too, so wait for the next
        laptop.enter("Bob 1", "Ann wins")
        assert yacht.player("Ann")["tiebreak"] == [5, 4]


def test_a_prompt_without_phones_says_that_some_are_waiting():
    with Laptop("Ann", "Bob") as laptop:
        Client(laptop.address, "Ann")
    with Terminal("play") as laptop:
        laptop.wait_for("type phones to let them back in")
        laptop.enter("new Ann Bob", "Game 2")
    with Terminal("play", "--game", "2") as laptop:
        laptop.wait_for("Type dice and a box")
