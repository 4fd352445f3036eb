"""Every entry through every door, with the other commands and the clocks, against a model."""

import json
import re
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import get_args
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scorekeeper.engine import events
from scorekeeper.errors import YachtError
from scorekeeper.notation.words import VERBS
from scorekeeper.store.folder import Folder
from scorekeeper.table import bell, clock, repeats
from scorekeeper.web import guards, taps
from tests.cli.doors import KINDS_BY_DOOR, TAPS, Doors
from tests.cli.entry_kinds import DICE, LINES, NAMES, any_entry, line_of
from tests.cli.model import History
from tests.cli.model_player import RefusedError, Turn, UnknownError
from tests.cli.walk import FROM_A_SHEET, IN_A_TIE_BREAK, IN_PLAY
from tests.games import seeds
from tests.naive import CALLS
from tests.phones.clients import MENDS
from tests.running import Yacht

FORMATS = ["txt", "csv", "xlsx", "save"]
names, dice = st.sampled_from(NAMES), st.sampled_from(DICE)
doors = st.sampled_from(list(KINDS_BY_DOOR))


def standings_in(found):
    """The JSON as the model gives it."""
    players = {
        player["name"]: {key: player[key] for key in player.keys() - {"name", "bonus"}}
        for player in found["players"]
    }
    return {"waiting": found["waiting"], "winners": found["winners"], "players": players}


def as_on_a_sheet(standings):
    """A sheet has no turn in progress and no dice, and of a tie-break with leavers only the end."""
    has_leavers = any(player["left"] for player in standings["players"].values())
    return standings["winners"], {
        name: (
            [player[key] for key in ("place", "total", "yacht_bonus", "left")],
            {box: (turn["points"], turn["called"]) for box, turn in player["boxes"].items()},
            None if has_leavers else player["tiebreak"],
        )
        for name, player in standings["players"].items()
    }


class Commands(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.yacht = Yacht(Path(tempfile.mkdtemp(), "home"))
        self.games, self.last, self.current = {}, 0, None
        self.answers = {}
        self.seconds = 0  # the clocks go by this, and it moves only when a rule says so
        self.patches = ExitStack()
        self.patches.enter_context(mock.patch.object(clock, "time", mock.Mock(time=self.tell_time)))
        self.patches.enter_context(mock.patch.object(bell, "LONG_GAP_SECONDS", 300))
        self.patches.enter_context(mock.patch.object(guards, "MOST_A_SECOND", 10**6))
        # Every entry here is meant, even with dice that another door has just entered.
        self.patches.enter_context(
            mock.patch.object(repeats, "_earlier_entries_of", return_value=[])
        )

    def tell_time(self):
        self.seconds += 0.001
        return self.seconds

    def teardown(self):
        self.patches.close()
        shutil.rmtree(self.yacht.home.parent)

    def ask(self, command, stdin=""):
        """The output of a command that only reads. It is not run twice on the very same files."""
        paths = [*self.yacht.home.glob("games/*"), self.yacht.home / "current"]
        files = frozenset((path, path.read_bytes()) for path in paths)
        question = command, stdin, files
        if question not in self.answers:
            self.answers[question] = self.yacht(command, stdin=stdin).out
        return self.answers[question]

    @property
    def history(self):
        return self.games[self.current]

    @property
    def model(self):
        return self.history.now

    def began(self, history):
        self.current = self.last = self.last + 1
        self.games[self.current] = history
        self.sit_down()

    def sit_down(self):
        self.doors = Doors(self.yacht, self.current)
        self.patches.callback(self.doors.close)
        self.prompt, self.script, self.half_typed = self.doors.live, self.doors.script, None

    def entered_elsewhere(self, *entry):
        self.games[self.current] = self.history.after(*entry)

    def enter(self, door, *entry):
        """Make the entry, in a shell if that door cannot. Gives the door, if it was accepted."""
        history, before = self.history, self.yacht.saves()
        door = door if self.doors.can_make(door, history, entry) else "shell"
        if entry[0].startswith("timeup") and self.has_a_clock_and_a_latecomer():
            return None  # time is then called on the clock's round, which the model does not have
        try:
            self.entered_elsewhere(*entry)
        except UnknownError:
            return None
        except RefusedError:
            assert not getattr(self.doors, door)(history, entry), (door, entry)
            assert self.yacht.saves() == before
            return None
        assert getattr(self.doors, door)(history, entry), (door, entry)
        return door

    def has_a_clock_and_a_latecomer(self):
        rounds = [len(player.turns) for player in self.model if not player.left]
        return any(self.yacht.home.glob("clocks/*")) and max(rounds) - min(rounds) > 1

    def play_level(self, rounds):
        boxes = self.model[0].open_boxes[:rounds]
        turns = [("score", player.name, "12345", box) for box in boxes for player in self.model]
        self.yacht.enter(*(line_of(*entry) for entry in turns))
        for entry in turns:
            self.entered_elsewhere(*entry)

    def new_game(self, players):
        self.yacht("new", *players)
        self.began(History.of(players))

    def copy_cards(self, players):
        """Start a game from a sheet, on which everyone has a Yacht."""
        cards = [f"copied: {name}, yacht 50" for name in players]
        lines = [f"players: {', '.join(players)}", "set: extra_yacht=100", *cards]
        self.yacht("import -", stdin="\n".join(lines))
        self.began(History.of(players, {**CALLS, "extra_yacht": 100}))
        for player in self.model:
            player.turns = (Turn("yacht", points=50, is_copied=True),)

    @initialize(
        rounds=st.sampled_from([0, 3, 10, 12, 12]),
        players=st.sampled_from([3, 4, 2]),
        is_copied=st.sampled_from([False, False, True]),
        rng=seeds,
    )
    def start(self, rounds, players, is_copied, rng):
        if is_copied:
            self.copy_cards(NAMES[:players])
        else:
            self.new_game(NAMES[:players])
        self.play_level(rounds)
        self.come_and_go_in_a_tie_break(rng)

    @rule(rng=seeds)
    def any_entries(self, rng):
        """Most are drawn again until the model accepts them, since few would be by chance."""
        for _ in range(6):
            door = rng.choice(list(KINDS_BY_DOOR))
            kind = rng.choice(KINDS_BY_DOOR[door])
            for _ in range(rng.choice([1, 30, 30])):
                entry = any_entry(kind, self.model, rng)
                with suppress(RefusedError, UnknownError):
                    self.history.after(*entry)
                    break
            self.enter(door, *entry)
            self.agrees()
            self.no_entry_is_lost()

    @precondition(lambda self: self.model.waiting())
    @rule(door=doors, faces=dice, which=st.sampled_from([0, -1]))
    def legal_entry(self, door, faces, which):
        player = self.model.waiting()[which]
        if self.model.behind():
            self.enter(door, "score", player.name, faces, player.call or player.open_boxes[0])
        else:
            self.enter(door, "tiebreak", player.name, faces[-1])

    @precondition(lambda self: self.model.waiting() and not self.model.behind())
    @rule(rng=seeds)
    def come_and_go_in_a_tie_break(self, rng):
        """Whatever ends the game is undone, so that the tie-break goes on."""
        for _ in range(12):
            if self.model.behind() or not self.model.waiting():
                return
            door = rng.choice(list(KINDS_BY_DOOR))
            mover = rng.choice(rng.choice([self.model, self.model.waiting()]))
            if rng.random() < 0.35:
                self.enter(door, "come_back" if mover.left else "leave", mover.name)
            else:
                self.enter(
                    door, "tiebreak", rng.choice(self.model.waiting()).name, rng.choice("56")
                )
            self.agrees()
            if not self.model.waiting():
                self.travel(door, "undo")
                while rng.random() < 0.7 and any(player.tiebreak for player in self.model):
                    self.travel(door, "undo")

    @rule(at_prompt=st.booleans(), order=st.sampled_from(["timer 30", "timer on"]))
    def start_a_clock(self, at_prompt, order):
        sitting = self.prompt if at_prompt else self.script
        sitting.catch_up()
        with suppress(YachtError):  # there may be nobody to hurry
            sitting.attempt(order)

    @rule(seconds=st.sampled_from([20, 60, 60, 600]))  # the last is the laptop asleep
    def let_time_pass(self, seconds):
        self.seconds += seconds
        before = self.yacht.saves()
        self.prompt.catch_up()
        self.prompt.ring_if_due()
        self.script.catch_up()
        self.script.ring_if_due()
        assert self.yacht.saves() == before

    @rule()
    def run_the_timer_command(self):
        before = self.yacht.saves()
        self.yacht.attempt("timer 0.001")
        assert self.yacht.saves() == before

    @rule()
    def press_enter_on_an_empty_line(self):
        future = self.history.undone
        outcome, opened = self.prompt.submit_empty_line(), self.prompt.held.open
        if refusal := opened.refusal if opened else outcome.refusal:
            # An undo that the prompt has not shown yet stops it.
            assert future and "would now discard" in str(refusal.reason)
            self.prompt.drop_open_line()
        elif any(reply.changes for reply in outcome.replies):
            assert len(future) <= 1
            self.entered_elsewhere("timeup")
        self.prompt.question = None

    @precondition(lambda self: self.half_typed is None)
    @rule(faces=dice, with_box=st.booleans())
    def begin_a_line_that_names_nobody(self, faces, with_box):
        self.prompt.catch_up()
        shown = re.match(r"\w+", self.prompt.prompt)[0]
        if "tie-break" in self.prompt.prompt:
            words = [faces[-1]]
        elif with_box and shown in NAMES:
            player = self.model.find(shown)
            words = [faces, player.call or player.open_boxes[0]]
        else:
            words = [faces]
        arrival_shown = self.model.find(shown).arrival if shown in NAMES else None
        self.half_typed = words, self.prompt.saved.log, arrival_shown

    @precondition(lambda self: self.half_typed)
    @rule()
    def finish_the_line(self):
        (words, begun_on, arrival_shown), self.half_typed = self.half_typed, None
        outcome = self.prompt.submit(" ".join(words), begun_on)
        self.prompt.drop_open_line()
        if not outcome.beeps:  # the invariants show that a refusal changed nothing
            entry = outcome.replies[0].changes.made[0].event
            seat = entry.dice[0][0] if isinstance(entry, events.TieBreak) else entry.seat
            assert self.model[seat].arrival == arrival_shown
            verb = {events.Threw: "throw", events.Scored: "score", events.TieBreak: "tiebreak"}
            self.entered_elsewhere(verb[type(entry)], self.model[seat].name, *words)

    @precondition(lambda self: self.model.waiting())
    @rule(door=doors, faces=dice, with_box=st.booleans(), other_faces=dice)
    def be_overtaken_by_another_terminal(self, door, faces, with_box, other_faces):
        self.begin_a_line_that_names_nobody(faces, with_box)
        self.legal_entry(door, other_faces, which=0)
        self.finish_the_line()

    @rule(door=doors, verb=st.sampled_from(["undo", "redo"]))
    def travel(self, door, verb):
        self.enter(door, verb)

    @rule(verb=st.sampled_from(["rematch", "resume", "delete", "import"]), number=st.integers(1, 3))
    def manage(self, verb, number):
        if verb == "rematch":
            self.yacht("rematch")
            stayers = [p.name for p in self.model[1:] + self.model[:1] if not p.left]
            self.began(History.of(stayers, self.model.rules))
        elif verb == "import":
            self.yacht("import -", stdin="players: Cy, Ann")
            self.began(History.of(["Cy", "Ann"]))
        elif number not in self.games:
            self.yacht.refuses(f"{verb} {number}")
        elif verb == "resume":
            self.yacht(f"resume {number}")
            self.current = number
            self.sit_down()
        elif number != self.current:
            self.yacht(f"delete {number} --yes")
            del self.games[number]

    @rule(
        command=st.sampled_from(
            ["card", "standings", "log", "rules", "stats", "review", "odds 12345"]
        )
    )
    def look(self, command):
        before = self.yacht.saves()
        assert self.yacht(command).out
        assert self.yacht.saves() == before

    @rule(name=names)
    def hint(self, name):
        has_choice = any(
            p.name == name and p.open_boxes and not p.late for p in self.model.present()
        )
        assert self.yacht.attempt("hint", name).code == (0 if has_choice else 1)

    @rule()
    def export_and_replay(self):
        replayed = self.ask("replay -", stdin=self.ask("export"))
        shown = self.ask("standings").splitlines()
        only_in_saves = ("· Game", "under these rules")
        expected = [
            line for line in shown if line and not any(words in line for words in only_in_saves)
        ]
        lines = [line for line in replayed.splitlines() if line and "· Replay" not in line]
        assert lines[-len(expected) :] == expected

    @rule(form=st.sampled_from(FORMATS))
    def export_and_import(self, form):
        with tempfile.TemporaryDirectory() as folder:
            file, elsewhere = Path(folder, f"game.{form}"), Yacht(Path(folder, "home"))
            if form == "save":
                file.write_bytes(self.yacht.saves()[f"{self.current}.json"])
            else:
                self.yacht("export", "-o", file)
            elsewhere("import", file)
            found, expected = standings_in(elsewhere.json()), self.model.standings()
        if form in ("csv", "xlsx"):
            found, expected = as_on_a_sheet(found), as_on_a_sheet(expected)
        assert found == expected

    @invariant()
    def agrees(self):
        found = json.loads(self.ask("standings --json"))
        assert found["game"] == self.current
        assert standings_in(found) == self.model.standings()

    @invariant()
    def lists_every_game(self):
        assert [game["game"] for game in json.loads(self.ask("games --json"))] == list(self.games)

    @invariant()
    def no_entry_is_lost(self):
        saved = json.loads(self.yacht.saves()[f"{self.current}.json"])["game"]["1"]
        assert len(saved["entries"]) == len(self.history.entries)
        assert len(saved["undone"]) == len(self.history.undone)


TestCommands = Commands.TestCase
TestCommands.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=30)


@pytest.fixture
def machine():
    machine = Commands()
    yield machine
    machine.teardown()


@pytest.mark.parametrize("door", KINDS_BY_DOOR)
def test_a_door_makes_every_kind_of_entry_that_it_can(machine, door):
    """Chance would miss some, so this walk goes through them all."""
    made, saved = set(), set()

    def walk(entries):
        for entry in entries:
            used = machine.enter(door, *entry)
            assert used, entry
            made.add((used, entry[0]))
            machine.agrees()
            machine.no_entry_is_lost()
        for form in FORMATS if door == "shell" else ["txt"]:
            machine.export_and_import(form)
        log = Folder(machine.yacht.home).load(machine.current).log
        saved.update(type(step.event) for step in log.steps)

    machine.new_game(["Ann", "Bob"])
    walk(IN_PLAY)
    machine.copy_cards(["Cy", "Di"])
    walk(FROM_A_SHEET)
    machine.play_level(rounds=12)
    walk(IN_A_TIE_BREAK)
    assert {kind for used, kind in made if used == door} == set(KINDS_BY_DOOR[door])
    # The model plays whole cards. test_results.py takes these two through each typed door.
    assert saved == set(get_args(events.Event)) - {*get_args(events.Ending), events.FixedTotal}


def test_the_model_knows_every_verb_and_every_tap():
    assert {line.split()[0] for line in LINES.values()} == {*VERBS, "edit"} - {"end"}
    elsewhere = {"sit", "stand", "mendthrow", *MENDS}  # the phones' simulation makes these
    elsewhere |= {"agree", "decline", *(it.__name__.lower() for it in get_args(taps.TableTap))}
    assert {*TAPS.values(), *elsewhere} == {tap.__name__.lower() for tap in get_args(taps.Tap)}
