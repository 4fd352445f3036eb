"""Which view shows each report."""

from rich.text import Text

from scorekeeper.actions import replies
from scorekeeper.actions.replies import Report
from scorekeeper.terminal import overview, records
from scorekeeper.terminal.help import help_lines
from scorekeeper.terminal.log import log_lines
from scorekeeper.terminal.rules import rules_lines
from scorekeeper.terminal.tally import evening_lines, tally_lines
from scorekeeper.terminal.text import Lines, stacked


def report_lines(report: Report, width: int) -> Lines:
    match report:
        case replies.GameStandings(saved, marks):
            return overview.standings_overview(saved.game, saved.number, width, marks)
        case replies.GameLog(saved):
            return log_lines(saved.log, width)
        case replies.Replayed(games):
            return stacked([overview.full_overview(game, None, width) for game in games])
        case replies.RulesInForce(rules):
            return rules_lines(rules, width)
        case replies.GameList([], is_selection=True):
            return [Text("No game is in that selection; games on its own lists them all.")]
        case replies.GameList(outlines, current, home):
            return [
                *records.games_lines(outlines, current, width),
                *records.home_lines(home, width),
            ]
        case replies.Statistics([], _, str(selection)):
            return [Text(f"No finished game is in that selection ({selection}).")]
        case replies.Statistics(found, of_one_player, selection):
            view = records.player_lines if of_one_player else records.stats_lines
            return stacked([[Text(selection, "bold")] if selection else [], view(found, width)])
        case replies.Tallied(tally):
            return tally_lines(tally, width)
        case replies.EveningSoFar(tally):
            return [Text(), *evening_lines(tally, width)]
        case replies.MergeList(merges):
            return records.merges_lines(merges, width)
        case replies.Help(verb, card):
            return help_lines(verb, card, width)
