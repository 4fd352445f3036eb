"""Which JSON shape each reply takes."""

from scorekeeper.actions import replies
from scorekeeper.actions.replies import Json, Reply
from scorekeeper.engine.summary import summarise
from scorekeeper.files import json_shapes


def as_json(reply: Reply) -> Json:
    """The reply of a verb that takes --json, in the shape that scripts read."""
    match reply:
        case replies.GameStandings(saved):
            return Json(summarise(saved.game, saved.number))
        case replies.Replayed([game]):
            return Json(summarise(game))
        case replies.Replayed(games):
            return Json([summarise(game) for game in games])
        case replies.Tallied(tally):
            return Json(json_shapes.tally_shape(tally))
        case replies.GameList(outlines):
            return Json([json_shapes.game_shape(outline) for outline in outlines])
        case replies.Statistics(found, of_one_player):
            return Json([json_shapes.record_shape(record, of_one_player) for record in found])
        case replies.TurnOdds(odds):
            return Json(json_shapes.odds_shape(odds))
        case replies.Hint(player=player, options=options, chances=chances):
            return Json(json_shapes.hint_shape(player.name, options, chances))
        case replies.GameChances(chances):
            return Json(json_shapes.chances_shape(chances))
        case replies.Habits(habits):
            return Json([json_shapes.habit_shape(habit) for habit in habits])
        case replies.Reviews(reviews):
            return Json([json_shapes.review_shape(review) for review in reviews])
    raise TypeError(f"{type(reply).__name__} has no JSON shape")
