"""An entrant's name: any script, on one line, never blank and never a web address."""

import re
import unicodedata
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

MAX_LETTERS = 24
# Marks and joiners are part of a letter, but a name cannot be all of them.
MAX_CODE_POINTS = 4 * MAX_LETTERS
_NO_LETTERS = ("Mn", "Mc", "Me", "Cf")
# These would turn the direction of the text after the name.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Unicode counts these as letters or symbols, but they are drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_ADDRESS = re.compile(r"://|\w\.[^\W\d_]{2}|\w\u3002[A-Za-z]{2}|\d+(\.\d+){3}")
_INITIALS = re.compile(r"\b([^\W\d_]\.)+(?=[^\W\d_]{2,}(\s|$))")  # as in J.Smith


class NameField(serializers.CharField):
    def __init__(self, **settings: Any) -> None:
        super().__init__(min_length=1, help_text="At most 24 characters.", **settings)

    def to_internal_value(self, data: Any) -> str:
        typed = super().to_internal_value(data).translate(_DIRECTION_CONTROLS)
        # Cut far past the limit, since a long run of accents takes seconds to put in order.
        name = unicodedata.normalize("NFC", " ".join(typed.split())[: 8 * MAX_CODE_POINTS])
        kinds = [unicodedata.category(character) for character in name]
        letters = [kind for kind in kinds if kind not in _NO_LETTERS]
        if len(letters) > MAX_LETTERS or len(name) > MAX_CODE_POINTS:
            raise serializers.ValidationError(_("A name can have at most 24 characters."))
        seen = _as_seen(name)
        if not seen.strip() or {"Cc", "Cs"} & set(kinds):
            raise serializers.ValidationError(_("Type a name that others can read."))
        if _ADDRESS.search(_INITIALS.sub(_without_initials, seen)):
            message = _("A name cannot look like a web address. Put a space after a dot.")
            raise serializers.ValidationError(message)
        return name


def _as_seen(name: str) -> str:
    """Without marks and what is invisible, and with look-alike dots and letters made plain."""
    return "".join(
        character
        for character in unicodedata.normalize("NFKC", name)
        if character not in _BLANKS and unicodedata.category(character) not in _NO_LETTERS
    )


def _without_initials(found: re.Match[str]) -> str:
    surname = found.string[found.end() :][:2]
    return " " if found[0].isupper() and surname.istitle() else found[0]
