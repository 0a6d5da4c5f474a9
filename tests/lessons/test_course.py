"""The course against the rules engine. Its chances are held by tests/benchmarks/drills.py."""

import pytest

from games.api.common.habits import LESSONS
from games.engine import notation, rules
from games.engine.blindfold import blindfolded
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.solver.odds.drills import lasting_steps
from lessons import course, explanations, making, storage
from lessons.themes import THEMES
from tests.support.sentences import check_drill

ROWS = [row for rows in course.stored().values() for row in rows]


def test_each_theme_has_an_example_and_sets_of_drills_from_games_of_their_own():
    assert {(len(rows) - 1) % making.A_SET for rows in course.stored().values()} == {0}
    assert sum(len(theme["ids"]) for theme in course.outline()) >= 500
    assert {lesson.theme for lesson in LESSONS.values()} - {None} <= set(course.stored())
    assert set(course.stored()) <= {theme.name for theme in THEMES}
    assert len({row["id"] for row in ROWS}) == len({row["deal"] for row in ROWS}) == len(ROWS)
    assert {str(theme.opening).count(". ") for theme in THEMES} == {1}


def test_each_drill_is_from_play_and_judges_every_move_that_lasts():
    for row in ROWS:
        position, made = storage.read(row)
        dealt = deal(numbered_deck(row["deal"]), Ruleset(row["draw"]))
        assert blindfolded(rules.replay(dealt, notation.parse_moves(row["line"]))) == position
        judged = {(each.moves[-1].card, each.moves[-1].place == "f") for each in made.tries}
        assert {(s.move.card, s.move.place == "f") for s in lasting_steps(position)} <= judged
        right, wrong = ([t.chance for t in made.tries if bool(t.cause) == bad] for bad in (0, 1))
        assert min(right) - max(wrong) >= 0.1


def test_every_sentence_that_names_a_card_is_true():
    for row in ROWS:
        drill = explanations.shown(row["id"], None, row)
        check_drill(drill, row["plan"].split())
        assert all(each["message"].count(". ") for each in drill["tries"]), "a reason"


@pytest.mark.parametrize("theme", course.stored())
def test_the_command_finds_a_themes_drill_again(theme):
    row = course.stored()[theme][-1]
    found = {each.id: each for each in making.search((row["deal"], row["draw"]))}[row["id"]]
    again = storage.read(storage.written(found.position, found.drill))[1]
    assert (found.theme, [t.moves for t in again.tries]) == (
        theme,
        [t.moves for t in storage.read(row)[1].tries],
    )
