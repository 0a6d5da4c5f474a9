"""What the Options dialog offers, in its order."""

from django.utils.translation import gettext_lazy as _

GROUPS = [
    {
        "name": "tap",
        "title": _("Tapping a card"),
        "choices": {"best": _("Moves it"), "select": _("Selects it")},
    },
    {
        "name": "stock_side",
        "title": _("Stock"),
        "choices": {"left": _("On the left"), "right": _("On the right")},
    },
    {
        "name": "felt",
        "title": _("Felt"),
        "choices": {"green": _("Green"), "blue": _("Blue"), "wine": _("Wine"), "slate": _("Slate")},
    },
    {
        "name": "back",
        "title": _("Card backs"),
        "choices": {"navy": _("Navy"), "red": _("Red"), "teal": _("Teal"), "plum": _("Plum")},
    },
    {
        "name": "theme",
        "title": _("Theme"),
        "choices": {"system": _("Automatic"), "light": _("Light"), "dark": _("Dark")},
    },
]

SWITCHES = {
    "stock_at_bottom": _("Stock at the bottom, on an upright screen"),
    "autoplay": _("Play safe cards automatically"),
    "large_print": _("Large print"),
    "four_color": _("Four-color suits"),
    "sounds": _("Quiet sounds"),
    "hide_counters": _("Hide time, moves and results"),
    "letter_keys": _("Single-letter keyboard shortcuts"),
}

# The options that style sheets act on, as attributes of the root element.
LOOK = (
    "scoring",
    "stock_side",
    "stock_at_bottom",
    "felt",
    "back",
    "theme",
    "large_print",
    "four_color",
    "hide_counters",
)
