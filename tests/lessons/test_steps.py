"""Each claim that the lesson's text makes about the cards."""

from itertools import pairwise

import pytest

from games.engine import rules
from games.engine.cards import CARDS, PARENTS
from games.engine.moves import DRAW, RECYCLE
from games.engine.notation import format_moves, parse_move, parse_moves
from lessons import pictures
from lessons.tables import LESSON, PRACTICE
from tests.support.tables import all_cards

SCENES = dict(enumerate(pictures.scenes(), 1))


def shown(step):
    return [" ".join(column.cards) for column in SCENES[step].after.columns[:4]]


def legal(step):
    return format_moves(rules.legal_moves(SCENES[step].after))


@pytest.mark.parametrize("table", [LESSON, PRACTICE])
def test_both_tables_are_whole_and_orderly(table):
    assert all_cards(table) == sorted(CARDS)
    for index, (hidden, cards) in enumerate(table.columns):
        assert len(hidden) <= index
        assert all(under in PARENTS[over] for under, over in pairwise(cards))


def test_there_are_ten_steps_and_every_move_stays_in_the_close_up():
    assert len(SCENES) == 10
    assert all(scene.after.columns[4:] == LESSON.columns[4:] for scene in SCENES.values())


def test_1_the_run_has_one_home():
    assert shown(1) == ["7S", "6H 5C", "KD QS", "2S"]
    assert [move for move in legal(1) if move.startswith("6H")] == ["6H>t1"]


def test_2_to_5_the_columns():
    assert shown(2) == ["7S 6H 5C", "AS", "KD QS", "2S"]
    assert (shown(3)[1], SCENES[3].after.foundations) == ("", (0, 0, 0, 1))
    assert shown(4) == ["7S 6H 5C", "", "KD QS", ""]
    assert shown(5) == ["7S 6H 5C", "KD QS", "8C", ""]
    assert not [move for move in legal(5) if move.startswith("8C")]


def test_6_and_7_the_waste():
    assert (LESSON.ruleset.draw, SCENES[6].after.waste) == (3, ("9S", "2H", "AC"))
    assert rules.refusal(SCENES[6].after, parse_move("2H>f")) == "covered"
    assert SCENES[7].after.waste[-1] == "2H"
    assert not [move for move in legal(7) if move.startswith("2H")]


def test_8_seven_draws_end_on_a_short_packet_and_pass_a_good_card():
    _, before, moves, after = SCENES[8]
    assert (moves, after.stock) == ([DRAW] * 7, ())
    assert len(rules.replay(before, moves[:6]).stock) == 2
    assert rules.refusal(rules.replay(before, moves[:1]), parse_move("2C>f")) is None


def test_9_nothing_is_shuffled_and_an_idle_pass_changes_nothing():
    _, before, _, after = SCENES[9]
    assert (after.talon, after.waste) == (before.talon, ())
    assert rules.replay(after, [*[DRAW] * 8, RECYCLE]) == after


def test_10_two_earlier_moves_make_this_one():
    assert SCENES[10].after.waste == ("9S", "2H", "KS")
    assert "KS>t4" in legal(10)
    line = [move for scene in SCENES.values() for move in scene.moves]
    without_the_two = rules.replay(LESSON, [move for move in line if move.card != "2S"])
    assert rules.refusal(without_the_two, parse_move("KS>t4"))
    without_the_ace = rules.replay(LESSON, [move for move in line if move.card != "AC"])
    assert without_the_ace.waste[-1] == "AC"


def test_each_question_has_one_right_answer_and_the_wrong_ones_fail_as_it_says():
    reasons = {
        number: [rules.refusal(after, *parse_moves(each.move)) for each in step.question.answers]
        for number, (step, _, _, after) in SCENES.items()
        if step.question
    }
    assert reasons == {
        1: ["wrong_rank", None, "wrong_rank"],
        3: [None, "foundation_order", "foundation_order"],
        4: ["king_only", "king_only", None],
    }


def test_a_picture_is_described_without_naming_a_face_down_card():
    assert pictures.picture(SCENES[7].after)["description"] == (
        "Stock: 20 cards. Waste, ending on its top card: nine of spades and two of hearts. "
        "Foundations: ace of clubs and two of spades. "
        "Column 1: seven of spades, six of hearts, and five of clubs. "
        "Column 2: king of diamonds and queen of spades. "
        "Column 3: 1 card face down, then eight of clubs. "
        "Column 4: empty."
    )


def test_the_fresh_deal_is_as_the_text_says():
    fresh = pictures.FRESH_DEAL
    assert [(len(down), len(up)) for down, up in fresh.columns] == [(n, 1) for n in range(7)]
    assert len(fresh.stock) == 24
