"""An entrant's name: any script, on one line, and always something that can be seen."""

import unicodedata
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

MAX_LETTERS = 24
# Marks and joiners are part of a letter, but a name cannot be all of them.
MAX_CODE_POINTS = 4 * MAX_LETTERS
# These would turn the direction of the text after the name.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class NameField(serializers.CharField):
    def __init__(self, **settings: Any) -> None:
        super().__init__(min_length=1, help_text="At most 24 characters.", **settings)

    def to_internal_value(self, data: Any) -> str:
        typed = super().to_internal_value(data).translate(_DIRECTION_CONTROLS)
        # Cut far past the limit, since a long run of accents takes seconds to put in order.
        name = unicodedata.normalize("NFC", " ".join(typed.split())[: 8 * MAX_CODE_POINTS])
        kinds = [unicodedata.category(character) for character in name]
        letters = [kind for kind in kinds if kind not in ("Mn", "Mc", "Me", "Cf")]
        if len(letters) > MAX_LETTERS or len(name) > MAX_CODE_POINTS:
            raise serializers.ValidationError(_("A name can have at most 24 characters."))
        if not set(letters) - {"Zs"} or {"Cc", "Cs"} & set(kinds):
            raise serializers.ValidationError(_("Type a name that others can read."))
        return name
