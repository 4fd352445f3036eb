from contextlib import nullcontext

import pytest

from scorekeeper.actions import archive, coaching, entering, exporting, importing, looking, starting
from scorekeeper.actions.feed import Feed
from scorekeeper.actions.session import Session
from scorekeeper.files.incoming import Reading
from scorekeeper.terminal.replies import for_prompt, for_screen, for_shell
from tests.running import EXAMPLES


class Notes(list):
    note = list.append

    def progress(self, label, known_slow):
        return nullcontext(lambda done, total: None)


@pytest.fixture
def session(yacht):
    session = Session(str(yacht.home), None, Notes())
    starting.new(
        session,
        ["Ann", "Bob"],
        rules="classic",
        settings=[],
        first=None,
        shuffle=False,
        filing=starting.read_filing(None, None),
    )
    return session


def enter(session, *lines):
    for line in lines:
        entering.enter_line(session, line)


def words(lines):
    return [line.plain for line in lines]


def test_actions_print_nothing_and_every_reply_has_a_view(session, capsys):
    session.folder.path(9).write_text("damaged")
    replies = [
        entering.enter_words(session, "score", ["44441", "4s"]),
        looking.card(session),
        looking.standings(session, with_marks=True),
        looking.log(session),
        looking.rules(session, None, as_toml=True, file=None, force=False),
        coaching.hint(session, [], None),
        coaching.chances(session, 200),
        exporting.export(session, None, kind=None, file=None, force=False, with_chances=False),
        exporting.open_sheet(session, None, kind=None, file=None, force=False, with_chances=True),
        importing.import_games(session, [str(EXAMPLES / "solo-game.txt")], Reading()),
        archive.games(session, None),
        archive.delete(session, 1, lambda game: True),
    ]
    assert capsys.readouterr() == ("", "")
    assert ["Game 9 is damaged" in note for note in session.listener] == [True]
    for view in (for_shell, for_prompt, for_screen):
        assert all(view(reply, 80) for reply in replies)


def test_two_quick_entries_are_both_announced(session):
    feed = Feed(session.folder, 1)
    enter(session, "44441 4s", "12345 ss")
    assert words(for_screen(feed.news(), 80)) == [
        "Ann scores 16 in Fours with 1 4 4 4 4. Total 16.",
        "Bob scores 30 in Little Straight with 1 2 3 4 5. Total 30.",
    ]
    assert feed.news() is None


def test_an_entry_that_replaces_an_undone_one_is_announced_with_the_undo(session):
    enter(session, "44441 4s")
    feed = Feed(session.folder, 1)
    enter(session, "undo", "44441 ch")
    undone, made = words(for_screen(feed.news(), 80))
    assert undone.startswith("Undone: Ann scores 16 in Fours")
    assert made.startswith("Ann scores 17 in Choice")


def test_a_flood_of_entries_leaves_room_for_the_card_but_a_pipe_gets_them_all(session):
    feed = Feed(session.folder, 1)
    enter(session, "11111", "22222", "33333", "3s", "44444", "4s")
    news = feed.news()
    assert len(for_prompt(news, 80)) == 6
    assert words(for_screen(news, 80)) == [
        "4 earlier changes, and then:",
        *words(for_prompt(news, 80))[-2:],
    ]


def test_a_feed_keeps_its_game_when_the_save_holds_nothing_new_but_sees_what_can_be_redone(session):
    feed = Feed(session.folder, 1)
    own = feed.saved = entering.enter_line(session, "44441 4s").saved
    assert feed.news() is None
    assert feed.saved is own
    enter(session, "12345 ss", "undo")
    assert feed.news() is None
    assert feed.saved.log.steps_to_redo == 1
