"""Every command, a live prompt, a script and their clocks, in any order, against a model."""

import json
import re
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scorekeeper.cli.prompt.sitting import Setup, Sitting
from scorekeeper.engine import events
from scorekeeper.errors import YachtError
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.table import bell, clock
from tests.cli.model import Model, RefusedError, open_boxes, seat, total
from tests.games import seeds
from tests.naive import BOXES
from tests.running import Yacht
from tests.table.tables import Notes

NAMES = ["Ann", "Bob", "Cy", "Di"]
names, boxes = st.sampled_from(NAMES), st.sampled_from(BOXES)
dice = st.sampled_from(["11112", "12345", "22333", "44446", "66666"])


class Commands(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.yacht = Yacht(Path(tempfile.mkdtemp()))
        self.games, self.last, self.current = {}, 0, None
        self.answers = {}
        self.seconds = 0  # the clocks go by this, and it moves only when a rule says so
        self.patches = ExitStack()
        self.patches.enter_context(mock.patch.object(clock, "time", mock.Mock(time=self.tell_time)))
        self.patches.enter_context(mock.patch.object(bell, "LONG_GAP_SECONDS", 300))

    def tell_time(self):
        self.seconds += 0.001
        return self.seconds

    def teardown(self):
        self.patches.close()
        shutil.rmtree(self.yacht.home)

    def ask(self, command, stdin=""):
        """The output of a command that only reads. It is not run twice on the very same files."""
        paths = [*self.yacht.home.glob("*/*"), self.yacht.home / "current"]
        files = frozenset((path, path.read_bytes()) for path in paths)
        question = command, stdin, files
        if question not in self.answers:
            self.answers[question] = self.yacht(command, stdin=stdin).out
        return self.answers[question]

    @property
    def model(self):
        return self.games[self.current][0][-1]

    def began(self, players):
        self.current = self.last = self.last + 1
        self.games[self.current] = [Model(map(seat, players))], []
        self.sit_down()

    def sit_down(self):
        self.prompt, self.script = (
            Sitting(Session(Folder(self.yacht.home), Notes()), Setup(), is_live)
            for is_live in (True, False)
        )
        self.half_typed = None

    def entered_elsewhere(self, *words):
        past, future = self.games[self.current]
        past.append(self.model.after(*words))
        future.clear()

    def enter(self, *words):
        past, future = self.games[self.current]
        try:
            past.append(self.model.after(*words))
        except RefusedError:
            self.yacht.refuses(" ".join(words))
        else:
            future.clear()
            self.yacht(" ".join(words))

    @initialize(
        rounds=st.sampled_from([0, 10, 12, 12]), players=st.sampled_from([3, 4, 2]), rng=seeds
    )
    def start(self, rounds, players, rng):
        self.yacht("new", *NAMES[:players])
        self.began(NAMES[:players])
        turns = [
            ("score", name, "12345", box) for box in BOXES[:rounds] for name in NAMES[:players]
        ]
        self.yacht.enter(*map(" ".join, turns))
        for words in turns:
            self.entered_elsewhere(*words)
        self.come_and_go_in_a_tie_break(rng)

    @rule(
        words=st.tuples(st.just("call"), names, boxes)
        | st.tuples(st.just("throw"), names, dice)
        | st.tuples(st.just("score"), names, dice, boxes)
        | st.tuples(st.just("tiebreak"), names, st.sampled_from("56"))
        | st.tuples(st.just("fix"), names, boxes, st.just("--dice"), dice)
        | st.tuples(st.sampled_from(["join", "leave"]), names)
        | st.tuples(st.just("rename"), names, names)
        | st.just(("timeup",))
    )
    def any_entry(self, words):
        self.enter(*words)

    @precondition(lambda self: self.model.waiting())
    @rule(faces=dice, which=st.sampled_from([0, -1]))
    def legal_entry(self, faces, which):
        player = self.model.waiting()[which]
        if self.model.behind():
            self.enter("score", player["name"], faces, player["call"] or open_boxes(player)[0])
        else:
            self.enter("tiebreak", player["name"], faces[-1])

    @precondition(lambda self: self.model.waiting() and not self.model.behind())
    @rule(rng=seeds)
    def come_and_go_in_a_tie_break(self, rng):
        """Whatever ends the game is undone, so that the tie-break goes on."""
        for _ in range(12):
            if self.model.behind() or not self.model.waiting():
                return
            mover = rng.choice(rng.choice([self.model, self.model.waiting()]))
            if rng.random() < 0.35:
                self.enter("join" if mover["left"] else "leave", mover["name"])
            else:
                self.enter("tiebreak", rng.choice(self.model.waiting())["name"], rng.choice("56"))
            self.agrees()
            if not self.model.waiting():
                self.travel("undo")
                while rng.random() < 0.7 and any(player["tiebreak"] for player in self.model):
                    self.travel("undo")

    @rule(at_prompt=st.booleans(), order=st.sampled_from(["timer 30", "timer on"]))
    def start_a_clock(self, at_prompt, order):
        sitting = self.prompt if at_prompt else self.script
        sitting.catch_up()
        with suppress(YachtError):  # there may be nobody to hurry
            sitting.submit(order)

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
        _, future = self.games[self.current]
        try:
            reply = self.prompt.submit_empty_line()
        except YachtError as refusal:  # an undo that the prompt has not shown yet stops it
            assert future and "would now discard" in str(refusal)
        else:
            if reply and reply.changes:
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
            words = [faces, player["call"] or open_boxes(player)[0]]
        else:
            words = [faces]
        seat_shown = self.model.index(self.model.find(shown)) if shown in NAMES else None
        self.half_typed = words, self.prompt.saved.log, seat_shown

    @precondition(lambda self: self.half_typed)
    @rule()
    def finish_the_line(self):
        (words, begun_on, seat_shown), self.half_typed = self.half_typed, None
        with suppress(YachtError):  # the invariants show that a refusal changed nothing
            entry = self.prompt.submit(" ".join(words), begun_on).changes.made[0].event
            seat = entry.dice[0][0] if isinstance(entry, events.TieBreak) else entry.seat
            assert seat == seat_shown
            verb = {events.Threw: "throw", events.Scored: "score", events.TieBreak: "tiebreak"}
            self.entered_elsewhere(verb[type(entry)], self.model[seat]["name"], *words)

    @precondition(lambda self: self.model.waiting())
    @rule(faces=dice, with_box=st.booleans(), other_faces=dice)
    def be_overtaken_by_another_terminal(self, faces, with_box, other_faces):
        self.begin_a_line_that_names_nobody(faces, with_box)
        self.legal_entry(other_faces, which=0)
        self.finish_the_line()

    @rule(verb=st.sampled_from(["undo", "redo"]))
    def travel(self, verb):
        past, future = self.games[self.current]
        source, target = (past, future) if verb == "undo" else (future, past)
        if len(source) > (verb == "undo"):
            self.yacht(verb)
            target.append(source.pop())
        else:
            self.yacht.refuses(verb)

    @rule(verb=st.sampled_from(["rematch", "resume", "delete", "import"]), number=st.integers(1, 3))
    def manage(self, verb, number):
        if verb == "rematch":
            self.yacht("rematch")
            self.began([p["name"] for p in self.model[1:] + self.model[:1] if not p["left"]])
        elif verb == "import":
            self.yacht("import -", stdin="players: Cy, Ann")
            self.began(["Cy", "Ann"])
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
            p["name"] == name and open_boxes(p) and not p["late"] for p in self.model.present()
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

    @invariant()
    def agrees(self):
        found = json.loads(self.ask("standings --json"))
        assert found["game"] == self.current
        assert found["waiting"] == [player["name"] for player in self.model.waiting()]
        winners = [] if self.model.waiting() else self.model.names(self.model.contenders())
        assert found["winners"] == winners
        assert {
            p["name"]: (p["total"], p["call"], len(p["throws"]), p["left"], p["tiebreak"])
            for p in found["players"]
        } == {
            p["name"]: (total(p), p["call"], len(p["throws"]), p["left"], p["tiebreak"])
            for p in self.model
        }

    @invariant()
    def lists_every_game(self):
        assert [game["game"] for game in json.loads(self.ask("games --json"))] == list(self.games)

    @invariant()
    def no_entry_is_lost(self):
        past, future = self.games[self.current]
        saved = json.loads(self.yacht.saves()[f"{self.current}.json"])["game"]["1"]
        assert (len(saved["entries"]), len(saved["undone"])) == (len(past) - 1, len(future))


TestCommands = Commands.TestCase
TestCommands.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=50)
