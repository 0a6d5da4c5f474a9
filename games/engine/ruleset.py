"""The rules that games differ in. Results are kept for each such mode."""

from collections.abc import Mapping
from typing import Any, NamedTuple

DRAW_MODES = (1, 3)
PASS_LIMITS = (1, 3)


class Ruleset(NamedTuple):
    draw: int
    passes: int | None = None  # through the stock; None is unlimited

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Ruleset":
        """From anything that names one, such as a request's body or a stored row."""
        return cls(fields["draw"], fields.get("passes") or None)

    @property
    def name(self) -> str:
        return f"draw{self.draw}" + (f"_passes{self.passes}" if self.passes else "")


UNLIMITED = tuple(map(Ruleset, DRAW_MODES))
LIMITED = tuple(Ruleset(draw, passes) for draw in DRAW_MODES for passes in PASS_LIMITS)
RULESETS = UNLIMITED + LIMITED
