"""A second, plain set of rules on lists, so that sentences are checked by none of our own code."""

from copy import copy

RANKS = "A23456789TJQK"
FACE_DOWN = "?"


def rank(card):
    return RANKS.index(card[0]) + 1


def fits(card, under):
    if under == FACE_DOWN:
        return False
    return rank(under) == rank(card) + 1 and (card[1] in "DH") != (under[1] in "DH")


class Felt:
    """A position as its player knows it. A card that turns stays unknown."""

    def __init__(self, position):
        self.draw, self.passes = position.ruleset
        self.recycles = position.recycles
        self.is_stock_known = not self.passes or self.recycles > 0
        self.stock = [card if self.is_stock_known else FACE_DOWN for card in position.stock]
        self.waste = list(position.waste)
        self.heights = dict(zip("CDHS", position.foundations, strict=True))
        self.columns = [[FACE_DOWN] * len(down) + list(up) for down, up in position.columns]

    def after(self, *moves):
        felt = self.copy()
        for move in moves:
            felt._play(*str(move).split(">"))
        return felt

    def _play(self, card, place=None):
        if card == "draw":
            assert self.stock
            self.waste += [self.stock.pop() for _ in self.stock[: self.draw]]
        elif card == "recycle":
            assert self.can_recycle
            self.stock, self.waste, self.recycles = self.waste[::-1], [], self.recycles + 1
        else:
            assert self.is_next(card) if place == "f" else int(place[1]) - 1 in self.places(card)
            run = self._lift(card)
            if place == "f":
                assert run == [card]
                self.heights[card[1]] += 1
            else:
                self.columns[int(place[1]) - 1] += run

    def _lift(self, card):
        if self.waste[-1:] == [card]:
            return [self.waste.pop()]
        if self.heights[card[1]] == rank(card):
            self.heights[card[1]] -= 1
            return [card]
        column = self.column(card)
        run, column[column.index(card) :] = column[column.index(card) :], []
        return run

    @property
    def can_recycle(self):
        return not self.stock and (not self.passes or self.recycles + 1 < self.passes)

    def column(self, card):
        return next((column for column in self.columns if card in column), None)

    def under(self, card):
        """What it lies on in a column. That is empty for the felt, and None if it is elsewhere."""
        column = self.column(card)
        return column and ["", *column][column.index(card)]

    def depth(self, card):
        return self.column(card).index(card) if self.under(card) == FACE_DOWN else 0

    def is_up(self, card):
        return rank(card) <= self.heights[card[1]]

    def is_next(self, card):
        return rank(card) == self.heights[card[1]] + 1

    def is_in_talon(self, card):
        return card in self.stock + self.waste

    def is_unknown(self, card):
        return not (self.is_up(card) or self.is_in_talon(card) or self.column(card))

    def is_in_view(self, card):
        is_top = self.waste[-1:] == [card] or self.heights[card[1]] == rank(card)
        return is_top or bool(self.column(card))

    def places(self, card):
        return [
            at
            for at, column in enumerate(self.columns)
            if (fits(card, column[-1]) if column else rank(card) == 13)
        ]

    def turned_to(self):
        """For each card that drawing brings to the top of the waste, the table as it does so."""
        found, felt = {}, self
        for _ in range(2 * len(self.stock + self.waste) + 3):
            if felt.waste and felt.waste[-1] not in found:
                found[felt.waste[-1]] = felt
            if felt.stock[-1:] == [FACE_DOWN] or not (felt.stock or felt.can_recycle):
                break
            felt = felt.copy()
            felt._play("draw" if felt.stock else "recycle")
        return found

    def copy(self):
        felt = copy(self)
        felt.stock, felt.waste, felt.heights = self.stock[:], self.waste[:], dict(self.heights)
        felt.columns = [column[:] for column in self.columns]
        return felt

    def can_move(self, card, *, up):
        """By drawing alone, with no other card moved."""
        column = self.column(card)
        is_free = card in self.turned_to() or self.heights[card[1]] == rank(card)
        if up:
            return self.is_next(card) and (is_free or (column or [None])[-1] == card)
        return bool(self.places(card) and (is_free or column))
