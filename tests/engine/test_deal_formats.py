import json

import pytest

from games.engine import deal_formats
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from solitaire.deal_files import items_in
from solitaire.puzzles import read_puzzle
from tests.support.deal_formats import COLUMNS, DECK, FORMS, HABITS, PILES, STOCK, lines
from tests.support.tables import table

UP = [[rank + suit for rank in "A23456789TJ"] for suit in "CDHS"]
LATE = {
    "tableau piles": [["KC", "QD"], ["Qc", "KD"], ["KH"], ["KS"], [], [], []],
    "stock": ["QH"],
    "waste": ["QS"],
    "foundations": UP,
}


def solved(text, warn=print):
    return [read_puzzle(item.text, Ruleset(1), warn) for item in items_in(text)]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_however_it_was_saved(form):
    for name, habit in HABITS.items():
        text = habit(FORMS[form])
        assert deal_formats.read(text).deck == DECK, name
        assert solved(text) == [deal(DECK, Ruleset(1))], name


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_one_file_can_hold_them_all(between):
    assert solved(between.join(FORMS.values())) == [deal(DECK, Ruleset(1))] * len(FORMS)


def test_a_short_deal_spoils_only_itself():
    items = items_in("\n\n".join([FORMS["columns"][:-3], FORMS["columns"]]))
    assert [item.line for item in items] == [1, 10]
    assert read_puzzle(items[1].text, Ruleset(1), print) == deal(DECK, Ruleset(1))


def test_keys_links_and_arrays_bring_their_modes():
    code = deal_formats.code_of(DECK)
    rows = [{"Deal": 2, "DRAW": 3}, 2, {"deck": FORMS["columns"], " Passes": 1}, FORMS["digits"]]
    text = f"{json.dumps(rows, indent=2)}\n(http://a.example/ar/deal/{code}/?draw=3&passes=3)."
    modes = [(3, None), (1, None), (1, 1), (1, None), (3, 3)]
    assert solved(text) == [deal(DECK, Ruleset(*mode)) for mode in modes]
    assert solved("[1, 2]") == [deal(numbered_deck(number), Ruleset(1)) for number in (1, 2)]


def test_a_key_that_looks_like_a_slip_gets_a_warning():
    said = []
    row = {"deal": 2, "draw_count": 3, "pases": 1, "verdict": "", "source": "", "peer_cpu_ms": 1}
    assert solved(json.dumps(row), said.append) == [deal(DECK, Ruleset(1))]
    assert [text.split()[-1] for text in said] == ['"draw"?', '"passes"?']


def test_notes_that_are_spelled_like_our_keys_stay_notes():
    said = []
    assert solved('{"deal": 2, "Deal": "mine", "Moves": 96}', said.append) == [
        deal(DECK, Ruleset(1))
    ]
    assert len(said) == 2


@pytest.mark.parametrize(
    "text",
    ["<" + " " * 500_000 + "a", "a" + "\u0301" * 250_000 + "\u0316" * 250_000],
    ids=["spaces", "accents"],
)
def test_text_that_would_take_a_careless_reader_minutes_is_refused(text):
    with pytest.raises(ValueError, match="is not a "):
        deal_formats.read(text)


@pytest.mark.parametrize("up", [UP, [card for pile in UP for card in pile]])
def test_piles_can_be_a_game_under_way(up):
    expected = table("KC QD", "QC: KD", "KH", "KS", stock="QH", waste="QS", up=(11,) * 4)
    assert solved(json.dumps(LATE | {"foundations": up})) == [expected]


def changed(name, piles):
    return json.dumps(LATE | {name: piles})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines([*COLUMNS[:4], COLUMNS[4][1:], *COLUMNS[5:], [COLUMNS[4][0], STOCK]]), "column 5"),
        (FORMS["columns"][:-3], "lacks 7H"),
        (FORMS["columns"].replace("7H", "7X"), "'7X' is not a card"),
        (FORMS["talon"].replace("8D", "<8D>"), "in column 2"),
        (FORMS["talon"].replace("8D", "4S"), "4S appears twice"),
        (FORMS["digits"][1:], "has 155"),
        ("145" + FORMS["digits"][3:], "145 is not a rank"),
        (json.dumps(PILES, indent=2).replace('"5D"', "5D"), "not JSON"),
        (json.dumps(PILES | {"tableau piles": PILES["tableau piles"][1:]}), "seven piles"),
        (
            changed("tableau piles", [["Kc", "QD"], ["QC", "KD"], ["KH"], ["KS"], [], [], []]),
            "1. F",
        ),
        (
            changed("tableau piles", [["KC", "QD"], ["QC", "KD"], ["KH"], ["KS"], [], [], []]),
            "2. F",
        ),
        (
            json.dumps(LATE | {"stock": ["QH", "AC"], "foundations": [UP[0][1:], *UP[1:]]}),
            "foundat",
        ),
        ('{"deal": 2, "DRAW": 1, "Draw": 3}', "given twice"),
        ("https://a.example/deal/2/?draw=2", "draw must be 1 or 3"),
        ("https://a.example/?daily=2026-01-01", "names a day"),
        ("https://a.example/stats/", "not a link to a deal"),
        ('<?xml version="1.0"?>\n<dealer id="0">\n<card suit="hearts"/>\n</dealer>', "is not read"),
    ],
)
def test_a_near_miss_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        solved(text)


def test_only_a_fresh_deal_can_be_played():
    with pytest.raises(ValueError, match="under way"):
        deal_formats.read(LATE)


@pytest.mark.parametrize(
    ("broken", "starts"),
    [
        ("[\n  11,\n  12\n  13\n]", [1, 6, 7]),
        ("{\n  'deal': 11,\n  'notes': [\n  ]\n}", [1, 6, 7]),
        ('  {"deal": 1', [1, 2, 3]),
        ("{bad", [1, 2, 3]),
    ],
)
def test_broken_json_spoils_only_itself(broken, starts):
    items = items_in(broken + '\n  {"deal": 2}\n"3"')
    assert [item.line for item in items] == starts
    assert items[0].text == broken


@pytest.mark.parametrize(
    ("text", "number", "ruleset"),
    [
        ("Deal 42, Draw 3.", 42, Ruleset(3)),
        ("Deal 42, Draw 3 · 3 passes.", 42, Ruleset(3, 3)),
        ("100,367,214,967", 100_367_214_967, None),
        ("https://a.example/deal/42/?passes=1&amp;draw=3)", 42, Ruleset(3, 1)),
    ],
)
def test_what_the_site_prints_is_read(text, number, ruleset):
    assert deal_formats.read(text) == (numbered_deck(number), number, ruleset)


def test_the_foundations_may_be_named_in_the_singular():
    renamed = {key.replace("foundations", "foundation"): piles for key, piles in LATE.items()}
    assert solved(json.dumps(renamed)) == solved(json.dumps(LATE))
