"""What a hint, a cause or a drill says of the cards, as values that are checked before wording.

`of_plans` has the claims about a line of play, and `of_moves` those about a move that spoils one.
"""
