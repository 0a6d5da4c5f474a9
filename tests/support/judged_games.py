"""Whole games, with every sentence that a player would get held against the cards."""

from games.api.reviews import moments, sentences
from games.engine import rules
from games.engine.blindfold import blindfolded
from games.solver.odds.advice import advise

from .sentences import check_hint, check_mistake


def hinted_moves(position, forms, idle_cards):
    """Follows Hint to the end. It must also be of one mind from each hint to the next.

    A card that comes down, carries nothing and goes back up is added to `idle_cards`.
    """
    moves, promised, passed, lowered = [], None, None, {}
    while (advice := advise(position)).move:
        said, (card, place) = sentences.of_hint(blindfolded(position), advice), advice.move
        forms.update(check_hint(position, said, advice.plan, [[advice.tempting]]))
        assert not card or promised in (None, advice.move), (moves, said)
        assert len(moves) < 1000, "the hints go in a circle"
        assert card != passed, (moves, said)
        promised = advice.named_moves[-1] if "Turn through" in said["message"] else None
        passed = advice.tempting.card if "frees nothing yet" in said["message"] else None
        if place == "f" and lowered.pop(card, False):
            idle_cards.append(card)
        was_up = card and position.is_up(card)
        position, moves = rules.play(position, advice.move)[0], [*moves, advice.move]
        if was_up:
            lowered = {each: each[1] != card[1] and idle for each, idle in lowered.items()}
            lowered[card] = True
        carrying = {each for _, up in position.columns for each in up[:-1]}
        lowered = {each: idle and each not in carrying for each, idle in lowered.items()}
    return moves


def check_review(dealt, moves, analysis, forms):
    """Gives its mistakes as the API does, without leaving."""
    found = moments.shown(dealt, moves, analysis.moments)
    found = [each for each in found if each["kind"] == "mistake" and each["move"] <= len(moves)]
    for each in found:
        position, drawn = dealt, set()
        for move in moves[: each["move"] - 1]:
            position = rules.play(position, move)[0]
            drawn.update(position.waste)
        played = [moves[each["move"] - 1]]
        forms.update(check_mistake(position, each["message"], played, each["plan"], drawn))
        assert each["plan"][: len(each["better"])] == each["better"]
        assert each["before"] > each["after"]
    return found
