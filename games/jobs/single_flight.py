"""Work that many ask for at once is done once."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

Answer = TypeVar("Answer")


class SingleFlight:
    def __init__(self) -> None:
        self._under_way: dict[Hashable, Future[Any]] = {}
        self._lock = threading.Lock()

    def once(self, key: Hashable, work: Callable[[], Answer], seconds: float) -> Answer:
        """The first caller does the work. Those who come meanwhile get its answer or its error.

        If neither comes in so many seconds, they get a TimeoutError.
        """
        own: Future[Answer] = Future()
        with self._lock:
            shared: Future[Answer] = self._under_way.setdefault(key, own)
        if shared is own:
            try:
                own.set_result(work())
            except Exception as error:  # noqa: BLE001  (each caller raises it)
                own.set_exception(error)
            finally:
                with self._lock:
                    del self._under_way[key]
        return shared.result(seconds)
