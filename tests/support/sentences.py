"""What each English sentence of a hint, a cause or a drill claims, checked by felt.py alone.

A # stands for a card's name. A sentence that is not listed here fails.
"""

import re
from functools import cached_property

from games.engine import notation
from games.engine.ruleset import Ruleset

from .felt import FACE_DOWN, RANKS, Felt, fits, rank

_WORDS = "ace two three four five six seven eight nine ten jack queen king"
NAMED = {
    f"{word} of {suit}": letter + suit[0].upper()
    for word, letter in zip(_WORDS.split(), RANKS, strict=True)
    for suit in ("clubs", "diamonds", "hearts", "spades")
}
NAME = re.compile("|".join(NAMED))


class Line:
    """Some moves from a table. `before` and `after` are around the first card move."""

    def __init__(self, start, moves):
        self.start, self.moves = start, list(map(str, moves))
        cards = [at for at, move in enumerate(self.moves) if ">" in move]
        self.draws = cards[0] if cards else len(self.moves) - 1
        self.card, _, self.place = self.moves[self.draws].partition(">")
        self.before = start.after(*self.moves[: self.draws])
        self.after = self.before.after(self.moves[self.draws])

    @cached_property
    def steps(self):
        """Each card move: the card, its place, and the tables around it."""
        found, felt = [], self.start
        for move in self.moves:
            before, felt = felt, felt.after(move)
            found += [(*move.split(">"), before, felt)] if ">" in move else []
        return found

    def of(self, card):
        return [step for step in self.steps if step[0] == card]


def is_first(s, card):
    return s.card == card and not s.draws


def draws_to(s, card):
    return s.card == card and s.draws and card in s.start.turned_to()


def leads_to(s, card, under):
    """The line moves the card off that, in a way that it cannot be moved now."""
    return s.card != card and any(
        not s.start.can_move(card, up=place == "f")
        for _, place, before, _ in s.of(card)
        if before.under(card) == under
    )


def no_card_needs(s):
    lower = [card for card in NAMED.values() if fits(card, s.card) and rank(card) > 1]
    return s.place == "f" and all(map(s.before.is_up, lower))


OF_A_PLAN = {
    "Send the # up.": lambda s, card: is_first(s, card) and s.after.is_up(card),
    "Put the # on the #.": lambda s, card, other: (
        is_first(s, card) and s.after.under(card) == other
    ),
    "Move the # to an empty column.": lambda s, card: (
        is_first(s, card) and s.after.under(card) == ""
    ),
    "Bring the # back down.": lambda s, card: (
        is_first(s, card) and s.before.is_up(card) and not s.after.is_up(card)
    ),
    "Draw from the stock.": lambda s: s.moves[0] == "draw",
    "Draw.": lambda s: s.moves[0] == "draw",
    "A card that you can play is coming.": lambda s: draws_to(s, s.card),
    "Draw, and see what comes.": lambda s: s.moves[0] == "draw" and not s.start.is_stock_known,
    "Turn the waste over.": lambda s: s.moves[0] == "recycle",
    "Turn through the stock to the #, and send it up.": lambda s, card: (
        draws_to(s, card) and s.after.is_up(card)
    ),
    "Turn through the stock to the #, and play it to a column.": lambda s, card: (
        draws_to(s, card) and s.after.column(card)
    ),
    "This turns over a face-down card.": lambda s: s.before.depth(s.card),
    "This clears a column.": lambda s: s.after.columns.count([]) > s.before.columns.count([]),
    "No other card needs it.": no_card_needs,
    "Then the # can go up.": lambda s, card: (
        s.after.can_move(card, up=True) and not s.before.can_move(card, up=True)
    ),
    "The # needs it to lie on.": lambda s, card: any(
        after.under(card) == s.card for *_, after in s.of(card)
    ),
    "Then the # can come down too.": lambda s, card: (
        s.after.heights[card[1]] == rank(card) < s.before.heights[card[1]]
        and any(before.is_up(card) for _, _, before, _ in s.of(card))
    ),
    "That makes a place for the #, whose move turns a card.": lambda s, card: (
        leads_to(s, card, FACE_DOWN) and s.of(card)[-1][-1].under(card) == s.card
    ),
    "That leads to moving the #, which turns a card.": lambda s, card: leads_to(s, card, FACE_DOWN),
    "That leads to moving the #, which clears a column.": lambda s, card: leads_to(s, card, ""),
    "Taking it lets the # come to the top of the waste.": lambda s, card: (
        card in s.after.turned_to() and card not in s.start.turned_to()
    ),
}


def takes_last_place(s, card, other):
    """Here `s` is the line of the one move, and `s.plan` the better one."""
    has_none = not s.before.is_up(other) and s.before.under(other) in (None, "", FACE_DOWN)
    took = len(s.before.places(other)) == 1 and not s.after.places(other)
    return s.card == card != other and s.place != "f" and has_none and took


def takes_column(s, card, other):
    return rank(other) == 13 and takes_last_place(s, card, other)


def goes_up_from_under(s, card, other):
    has_none = not s.after.places(other) and not s.after.is_up(other)
    return s.card == card and s.after.is_up(card) and fits(other, card) and has_none


def was_to_lie_on(s, card, other):
    return goes_up_from_under(s, card, other) and any(
        after.under(other) == card for *_, after in s.plan.of(other)
    )


def buries(s, card, other):
    is_below = s.before.is_up(other) and other[1] == card[1]
    return s.card == card and s.after.is_up(card) and is_below and not s.after.places(card)


def covers(s, card, other):
    return s.card == card and s.after.under(card) == other


def covers_needed(s, card, other):
    return covers(s, card, other) and any(place == "f" for _, place, *_ in s.plan.of(other))


def changes_groups(s, card):
    is_taken = s.card == card and s.before.waste[-1:] == [card]
    comes_again = not s.before.passes or s.before.recycles + 1 < s.before.passes
    return is_taken and comes_again and s.before.draw == 3 and s.before.stock


def leaves_out_of_reach(s, card, other):
    return (
        changes_groups(s, card) and s.after.is_in_talon(other) and other not in s.after.turned_to()
    )


def regroups(s, card, other):
    return leaves_out_of_reach(s, card, other) and other in s.before.turned_to()


def shifts(s, card, other):
    places = [(felt.waste + felt.stock[::-1]).index(other) % 3 for felt in (s.before, s.after)]
    return changes_groups(s, card) and places[0] != places[1]


def would_reach(s, other, freed):
    there = s.before.turned_to()[other]
    instead = there.after(f"{other}>t{there.places(other)[0] + 1}")
    return freed in instead.turned_to() and freed not in s.after.turned_to()


def frees_nothing(s, card):
    bases = [each for each in NAMED.values() if s.after.under(each) in ("", FACE_DOWN)]
    takers = [each for each in bases if fits(each, card)]
    freed = [each for each in takers if len(s.before.places(each)) < len(takers)]
    freed = [each for each in freed if not s.before.can_move(each, up=True)]
    # What lies on its twin could hop over, and let the twin go up.
    for each in (each for each in NAMED.values() if fits(each, card)):
        twin = s.before.under(each)
        freed += [twin] if twin and twin != FACE_DOWN and s.before.is_next(twin) else []
    return s.card == card == s.before.waste[-1] and s.place != "f" and not freed


def could_wait(s, card):
    return frees_nothing(s, card) and (s.before.draw, s.before.passes) == (1, None)


def empties_for_no_king(s, card):
    kings = [each for each in NAMED.values() if rank(each) == 13]
    is_ready = any(s.after.depth(king) or king in s.after.turned_to() for king in kings)
    return s.card == card and s.before.under(card) == "" and not is_ready


OF_A_MISTAKE = {
    "The # took the place that the # needed to uncover the card beneath it.": (
        lambda s, card, other: takes_last_place(s, card, other) and s.before.depth(other)
    ),
    "The # took the place that the # needed to clear its column.": lambda s, card, other: (
        takes_last_place(s, card, other) and s.before.under(other) == ""
    ),
    "The # took the only free place for the stock’s #.": lambda s, card, other: (
        takes_last_place(s, card, other) and s.before.is_in_talon(other)
    ),
    "The # took the only free place for the #, which had not turned up yet.": (
        lambda s, card, other: takes_last_place(s, card, other) and s.before.is_unknown(other)
    ),
    "The # took the only empty column, and left none for the #.": takes_column,
    "The # took the empty column that the # needed to free the #.": lambda s, card, other, freed: (
        takes_column(s, card, other)
        and s.before.depth(freed)
        and s.plan.of(other)
        and s.plan.of(freed)
        and not s.after.can_move(freed, up=s.plan.of(freed)[0][1] == "f")
    ),
    "The # took the only empty column, and the # had not turned up yet.": lambda s, card, other: (
        takes_column(s, card, other) and s.before.is_unknown(other)
    ),
    "The # lay on more face-down cards than the #.": lambda s, other, card: (
        s.card == card and s.before.depth(other) > s.before.depth(card)
    ),
    "Playing the # instead would have let you reach the # in the stock.": would_reach,
    "The # went up while the # still needed it to lie on.": was_to_lie_on,
    "The # went up, and the # had no other card to lie on.": goes_up_from_under,
    "The # went up on top of the #, which then could not come back down.": buries,
    "The # went up on top of the #, which had to come back down.": lambda s, card, other: (
        buries(s, card, other) and s.plan.of(other)
    ),
    "The # covered the #, which was needed on its foundation.": covers_needed,
    "The # covered the #, which cannot go up while a card lies on it.": covers,
    "Taking the # regrouped the stock, so that the # no longer came to the top.": regroups,
    "Taking the # regrouped the stock, and left the # out of reach.": leaves_out_of_reach,
    "Taking the # moved the # to another place in its group of three.": shifts,
    "Turning the stock here put the # out of reach, and it was needed.": lambda s, card: (
        not s.place
        and card in s.before.turned_to()
        and card not in s.after.turned_to()
        and s.plan.of(card)
    ),
    "Turning the stock here let the # go by.": lambda s, card: (
        not s.place and s.before.waste[-1] == card
    ),
    "The # freed nothing, and it could have waited in the stock.": could_wait,
    "The # came out of the stock without freeing a card in any column.": frees_nothing,
    "Moving the # emptied a column before any king was ready for it.": empties_for_no_king,
}
OF_A_RIVAL = {
    "The # should wait: it would take the place of the #.": takes_last_place,
    "The # should not go up yet: the # needs it.": was_to_lie_on,
    "The # should wait: it would cover the #.": covers_needed,
    "The # should wait: taking it would put the # out of reach.": regroups,
    "The # frees nothing yet, and it will come round again.": could_wait,
    "The # lay on more face-down cards than the #.": (
        OF_A_MISTAKE["The # lay on more face-down cards than the #."]
    ),
}
ABOUT_NO_CARD = re.compile(
    r"That is probably what cost you\.|This cut your chance from \d+% to \d+%\."
    r"|Your chance is \d+%\.|After a wrong move it is \d+% at best\."
    r"|This move is about as good as the best\."
    r"|Looking through the stock first would have shown it\."
)


def forms_in(text):
    for sentence in re.split(r"(?<=\.) ", text):
        if not ABOUT_NO_CARD.fullmatch(sentence):
            yield NAME.sub("#", sentence), [NAMED[name] for name in NAME.findall(sentence)]


def instead(start, move, plan):
    line = Line(start, move)
    line.plan = Line(start, plan)
    return line


def check_hint(position, said, plan, rivals):
    """Gives the forms that it has checked, as the next one does. A rival is a list of moves."""
    start, forms = Felt(position), []
    line = Line(start, plan)
    assert len(said["short"].split()) <= 12
    assert all(start.is_in_view(NAMED[name]) for name in NAME.findall(said["short"])), said
    for form, cards in (*forms_in(said["short"]), *forms_in(said["message"])):
        if form in OF_A_RIVAL:
            is_true = any(OF_A_RIVAL[form](instead(start, each, plan), *cards) for each in rivals)
        else:
            is_true = OF_A_PLAN[form](line, *cards)
        assert is_true, (notation.format_position(position), line.moves, form, cards)
        forms.append(form)
    return forms


def check_mistake(position, text, moves, plan, drawn=None):
    """`drawn` has the cards that had been in the waste, if that is known."""
    line, forms = instead(Felt(position), moves, plan), []
    for form, cards in forms_in(text):
        if form == "The # had not been drawn yet.":
            is_true = cards[0] in line.start.stock and cards[0] not in drawn
        else:
            is_true = OF_A_MISTAKE[form](line, *cards)
        assert is_true, (notation.format_position(position), moves, line.plan.moves, form, cards)
        forms.append(form)
    return forms


def check_drill(drill, plan):
    position = notation.parse_position(drill["position"], Ruleset.of(drill), drill["recycles"])
    best, *others = drill["tries"]
    for tried in drill["tries"]:
        assert len(re.findall(r"\d+%", tried["message"])) == 2, "both chances"
    for tried in others:
        check_mistake(position, tried["message"], tried["moves"], plan)
    start, draws = Felt(position), len(best["moves"]) - 1
    line = Line(start.after(*plan[:draws]), plan[draws:])
    for form, cards in forms_in(best["message"]):
        if form in OF_A_RIVAL:
            rivals = (instead(start, each["moves"], plan) for each in others if not each["right"])
            assert any(OF_A_RIVAL[form](each, *cards) for each in rivals), (drill, form)
        else:
            assert OF_A_PLAN[form](line, *cards), (drill, form)
