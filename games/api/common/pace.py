"""How long this process asks pages to gather their moves before they send them."""

import time

LONGEST_MS, SHORTEST_MS = 30_000, 250  # a page's heartbeat waits for the pace too
# The mean number of writes that are waiting or being answered. Near 1, a queue builds up.
BUSY, CALM = 0.4, 0.15
WINDOW_SECONDS = 1
EASING = 0.85  # a second; slowly, since pages hear of a change only with their next reply


class Pace:
    def __init__(self) -> None:
        self.ms = 0
        self._seconds = 0.0
        self._since = time.monotonic()

    def is_overloaded(self) -> bool:
        """Whether it is asking for a long pace, and writes are still coming."""
        return 2 * self.ms >= LONGEST_MS and time.monotonic() - self._since < 2 * WINDOW_SECONDS

    def note(self, seconds: float, now: float) -> None:
        """Count a write that took this long, with its wait for a thread."""
        self._seconds += seconds
        if (window := now - self._since) < WINDOW_SECONDS:
            return
        load = self._seconds / window
        self._seconds, self._since = 0.0, now
        if load > BUSY:
            self.ms = min(round(max(self.ms, SHORTEST_MS) * 2 * load / BUSY), LONGEST_MS)
        elif load < CALM:
            eased = round(self.ms * EASING**window)
            self.ms = eased if eased >= SHORTEST_MS else 0


pace = Pace()
