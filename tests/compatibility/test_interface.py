"""What scripts may rely on. Add to these lists; never take from them."""

import inspect
import re

import pytest

import scorekeeper
from tests.running import EXAMPLES

STARTING = "--rules --set --first --shuffle"
FLAGS = {
    "": "--home --game --version --install-completion --show-completion",
    "new": STARTING,
    "play": f"{STARTING} --timer --seconds",
    "fix": "--dice --points --to --called --not-called --player",
    "card": "--watch --chances",
    "chances": "--target --json",
    "hint": "--win --target --json",
    "review": "--since --until --event --games --all --json",
    "rules": "--toml --output -o --force",
    "standings": "--json --output -o --force",
    "delete": "--yes -y",
    "export": "--format --output -o --force --open --chances",
    "odds": "--keep --throws --for --rules --json",
    **dict.fromkeys(["replay", "games", "stats"], "--json"),
    **dict.fromkeys(["call", "throw", "score", "tiebreak", "undo", "redo", "timer", "timeup"], ""),
    **dict.fromkeys(["log", "join", "leave", "rename", "resume", "rematch", "import"], ""),
    **dict.fromkeys(["scratch", "reseat", "keep"], ""),
    "edit": "--date --event --no-event --rules --set",
}
RECORD = "name rules games wins win_rate average best"
MOVE = "action category keep"
JSON_KEYS = [
    ("standings", [], "game rules status round waiting winners players"),
    ("standings", ["players", 0], "name place total bonus left call throws tiebreak boxes"),
    ("standings", ["players", 0], "yacht_bonus kept"),
    ("standings --game 1", ["players", 0, "boxes", "sixes"], "dice called points"),
    ("games", [0], "game date rules status players winners"),
    ("stats", [0], RECORD),
    (
        "stats Ann",
        [0],
        f"{RECORD} box_averages yachts calls calls_hit call_points form yacht_bonus",
    ),
    ("stats Ann", [0, "head_to_head", 0], "name ahead behind level"),
    ("odds 44425", [], "categories any any_keep"),
    ("odds 44425", ["categories", "yacht"], "chance expected keep keep_for_points"),
    ("hint", [], "player options"),
    ("hint", ["options", 0], f"{MOVE} expected cost"),
    ("hint --target 0", ["options", 0], f"{MOVE} expected cost chance"),
    ("chances", [0], "name total expected most chance reach exact"),
    ("review --all", [0], "name rules games cost earlier later trend by_game"),
    ("review --all", [0, "by_game", 0], "game date cost judged"),
    ("review", [0], "name start luck cost total expected choices unjudged"),
    ("review --game 1", [0, "choices", 0], f"{MOVE} round dice best cost"),
    (
        "review",
        [0, "unjudged"],
        "turns_with_final_dice_only keeps_not_recorded turns_placed_by_the_timer "
        "turns_with_unknown_dice",
    ),
]


@pytest.mark.parametrize(("command", "flags"), FLAGS.items())
def test_commands_and_flags(yacht, command, flags):
    listed = re.findall(r"^│ (--[-\w]+(?: +-\w\b)?)", yacht(f"{command} --help").out, re.M)
    assert {*flags.split(), "--help"} <= set(re.split("[, ]+", " ".join(listed)))


@pytest.mark.parametrize(("command", "path", "keys"), JSON_KEYS)
def test_json_keys(yacht, command, path, keys):
    yacht("import", EXAMPLES / "called-game.txt")
    yacht("rematch")
    found = yacht.json(command)
    for step in path:
        found = found[step]
    assert set(keys.split()) <= set(found)


def test_public_python_names():
    errors = {"YachtError", "MalformedError", "AmbiguousError", "IllegalError", "StorageError"}
    assert set(scorekeeper.__all__) == {*errors, "score", "replay", "rule_sets"}
    assert all(issubclass(getattr(scorekeeper, name), scorekeeper.YachtError) for name in errors)
    assert list(inspect.signature(scorekeeper.score).parameters) == [
        "dice",
        "category",
        "rules",
        "called",
    ]
    assert list(inspect.signature(scorekeeper.replay).parameters) == ["transcript"]


def test_the_python_api_refuses_what_the_commands_refuse():
    with pytest.raises(scorekeeper.MalformedError):
        scorekeeper.score([4, 4, 4, 4, 7], "fours")
    with pytest.raises(scorekeeper.AmbiguousError):
        scorekeeper.score("44441", "four")
    with pytest.raises(scorekeeper.IllegalError):
        scorekeeper.score("44441", "fours", "classic", called=True)


def test_the_version_is_shown(yacht):
    assert yacht("--version").out == f"yacht {scorekeeper.__version__}\n"
