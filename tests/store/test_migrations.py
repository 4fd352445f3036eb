import json
import shutil

import pytest

from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.store import documents, migrations
from scorekeeper.store.migrations import FORMAT, MIGRATIONS
from tests.compatibility.frozen import FORMAT_1
from tests.store.test_damage import edited


def edit_save(yacht, change):
    save = yacht.home / "games/1.json"
    save.write_bytes(edited(change)(save.read_bytes()))


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_setting_has_a_frozen_default_that_agrees_with_the_built_in_set(name):
    assert migrations.frozen_defaults(name) == RULE_SETS[name].settings


@pytest.mark.parametrize("key", SETTINGS)
def test_a_save_that_lacks_a_setting_opens_the_same(yacht, key):
    yacht("play Ann Bob --rules yacht-dice", stdin="12346 ss\n44441 4k")
    before = yacht.json(), yacht.json("games"), yacht("rules --toml")
    edit_save(yacht, lambda game: game["rules"].pop(key))
    assert (yacht.json(), yacht.json("games"), yacht("rules --toml")) == before


def test_a_missing_setting_takes_its_frozen_default_and_not_todays(yacht, monkeypatch):
    yacht("play Ann", stdin="66666 yacht")
    edit_save(yacht, lambda game: game["rules"].pop("yacht"))
    monkeypatch.setitem(RULE_SETS, "calls", RULE_SETS["calls"].changed(yacht=100))
    assert yacht.player("Ann")["total"] == 50


def test_a_mistyped_setting_is_not_taken_for_a_missing_one(yacht):
    yacht("new Ann --set yacht=100")
    edit_save(yacht, lambda game: game["rules"].update(Yacht=game["rules"].pop("yacht")))
    assert "may be yacht mistyped" in yacht.refuses("card")


@pytest.mark.parametrize("name", ["undo", "Quit", "12345", "Bob#2", "x" * 50])
def test_a_saved_name_is_not_held_to_the_rules_for_typing_one(yacht, name):
    yacht("play Ann", stdin="join Cy\nrename Cy Di")

    def change(game):
        game["seats"][0] = name
        game["entries"][0]["name"] = f"{name}!"
        game["entries"][1]["name"] = f"{name},"

    edit_save(yacht, change)
    yacht("score 44441 4s")
    assert yacht.player(name)["total"] == 16
    assert yacht.json("games")[0]["players"] == [name, f"{name},"]


@pytest.mark.parametrize("name", ["", " ", "a\nb", "\x9b2J", "a\u202e", 5, None, ["Ann"]])
def test_a_saved_name_that_cannot_be_shown_is_damage(yacht, name):
    yacht("new Ann")
    edit_save(yacht, lambda game: game.update(seats=[name]))
    assert "its seats cannot be read" in yacht.refuses("card")


def later_release(monkeypatch, *steps):
    monkeypatch.setattr(migrations, "FORMAT", FORMAT + len(steps))
    monkeypatch.setattr(migrations, "MIGRATIONS", MIGRATIONS | dict(enumerate(steps, start=FORMAT)))


def test_migrations_run_in_order_on_reading_and_are_saved_with_the_next_entry(yacht, monkeypatch):
    shutil.copytree(FORMAT_1, yacht.home)
    before = yacht.saves()
    later_release(
        monkeypatch,
        lambda game: game | {"day": "2027-01-01"},
        lambda game: game | {"date": game["day"]},
    )
    assert {game["date"] for game in yacht.json("games")} == {"2027-01-01"}
    yacht("card --game 1")
    assert yacht.saves() == before
    yacht("undo --game 1")
    saved = json.loads(yacht.saves()["1.json"])["game"]["1"]
    assert (saved["format"], saved["date"]) == (FORMAT + 2, "2027-01-01")


def test_lists_replay_a_migrated_game_only_if_its_card_was_dropped(yacht, monkeypatch):
    yacht("play Ann", stdin="66666 yacht")
    later_release(monkeypatch, lambda game: game)
    with monkeypatch.context() as patch:
        patch.setattr(documents, "decode", lambda *_: pytest.fail("it was replayed"))
        assert yacht.json("games")[0]["rules"] == "calls"

    def rescore(game):
        without_card = {key: value for key, value in game.items() if key != "card"}
        return without_card | {"rules": game["rules"] | {"yacht": 60}}

    later_release(monkeypatch, rescore)
    assert yacht.json("games")[0]["rules"] == "calls (house rules: yacht=60)"
