"""Deal 2 in the forms that people post."""

import json

from games.engine.cards import RANK, SUIT
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset

DECK = numbered_deck(2)
COLUMNS = [[*hidden, *cards] for hidden, cards in deal(DECK, Ruleset(1)).columns]
STOCK = " ".join(DECK[28:])
ROWS = [DECK[sum(range(7, 7 - row, -1)) :][: 7 - row] for row in range(7)]


def lines(piles):
    return "\n".join(" ".join(pile) for pile in piles)


def marked(face_down):
    return [[*map(face_down, column[:-1]), column[-1]] for column in COLUMNS]


PILES = {
    "tableau piles": marked(lambda card: card[0].replace("T", "10") + card[1].lower()),
    "stock": list(DECK[:27:-1]),
}
DIGITS = "".join(f"{RANK[card]:02}{SUIT[card] + 1}" for card in DECK)
TOP_FIRST = [f"{column[-1]} {''.join('-' + card for card in column[-2::-1])}" for column in COLUMNS]
FORMS = {
    "one line": " ".join(DECK),
    "columns": f"{lines(COLUMNS)}\n{STOCK}",
    "stock, then columns": f"{STOCK}\n{lines(COLUMNS)}",
    "labelled": "".join(f"Column {len(c)}: {', '.join(c)}\n" for c in COLUMNS) + f"Stock:\n{STOCK}",
    "digits": DIGITS,
    "labelled digits": f"Deal: {DIGITS}",
    "numbered piles": "\n".join(
        f"{number:2}: {pile}" for number, pile in enumerate(["", *TOP_FIRST, STOCK, "", "", "", ""])
    ),
    "arrows": f"Foundations: H-0 C-0 D-0 S-0\nTalon: ==> {STOCK} <==\n"
    + lines([":", *column] for column in marked("<{}>".format)),
    "number ranks": json.dumps(
        PILES | {"stock": [f"{RANK[card]}{card[1]}" for card in PILES["stock"]]}
    ),
    "as the site names it": "Deal 2, Draw 1.",
    "piles": json.dumps(PILES),
    "indented piles": json.dumps(PILES, indent=2),
    "talon": f"Talon: {STOCK}\n{lines(marked('<{}>'.format))}",
    "rows": f"{lines(ROWS)}\n{STOCK}",
    "four lines": lines(DECK[at : at + 13] for at in range(0, 52, 13)),
    "a card a line": "\n".join(DECK),
    "a list": json.dumps(DECK, indent=1),
    "commented": "# deals to try\n2  # an easy one",
    "number": "#2",
    "link": "https://solitaire.example.com/pt-br/deal/2/",
}
HABITS = {
    "clean": str,
    "CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "spaces": lambda text: "  " + text.replace("\n", " \t\n  ").replace(" ", "  "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "small": str.lower,
    "capitals": str.upper,
}
