"""What a reader is told of entries that others have made."""

import pytest

from scorekeeper.cli.replies import news_reply
from scorekeeper.table.table import Entered
from scorekeeper.terminal.confirmations import brief_news
from tests.table.tables import new_table


@pytest.fixture
def table(tmp_path):
    return new_table(tmp_path, rules="classic")


def enter(table, *lines):
    for line in lines:
        assert isinstance(table.submit(line), Entered)


def words(lines):
    return [line.plain for line in lines]


def test_two_quick_entries_are_both_announced_to_each_reader(table):
    feeds = table.feed(), table.feed()
    enter(table, "44441 4s", "12345 ss")
    for feed in feeds:
        assert words(brief_news(feed.news().changes)) == [
            "Ann scores 16 in Fours with 1 4 4 4 4. Total 16.",
            "Bob scores 30 in Little Straight with 1 2 3 4 5. Total 30.",
        ]
        assert feed.news() is None


def test_an_entry_that_replaces_an_undone_one_is_announced_with_the_undo(table):
    enter(table, "44441 4s")
    feed = table.feed()
    enter(table, "undo", "44441 ch")
    undone, made = words(brief_news(feed.news().changes))
    assert undone.startswith("Undone: Ann scores 16 in Fours")
    assert made.startswith("Ann scores 17 in Choice")


def test_a_flood_of_entries_leaves_room_for_the_card_but_a_pipe_gets_them_all(table):
    feed = table.feed()
    enter(table, "11111", "22222", "33333", "3s", "44444", "4s")
    reply = news_reply(feed.news())
    assert len(reply.view(80)) == 6
    assert words(reply.under_card(80)) == [
        "4 earlier changes, and then:",
        *words(reply.view(80))[-2:],
    ]


def test_a_feed_keeps_its_game_when_the_save_holds_nothing_new_but_sees_what_can_be_redone(table):
    feed = table.feed()
    own = table.submit("44441 4s").saved
    feed.skip_to(own)
    assert feed.news() is None
    assert feed.saved is own
    enter(table, "12345 ss", "undo")
    assert feed.news() is None
    assert feed.saved.log.steps_to_redo == 1
