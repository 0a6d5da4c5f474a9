"""A TCP relay on loopback. Chromium's own emulation does not delay sockets or service workers."""

import asyncio
import threading
from contextlib import suppress


class Relay:
    """Stands in for its server: `url` goes through the relay, and `port` straight to the server."""

    def __init__(self, server, round_trip_ms=0):
        self.port = self._far_port = server.port
        self.round_trip_ms = round_trip_ms
        self.is_cut = False
        self._writers = set()
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        opening = asyncio.start_server(self._accept, "127.0.0.1", 0)
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._listener = asyncio.run_coroutine_threadsafe(opening, self._loop).result()
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *exception):
        self.cut()
        self._loop.call_soon_threadsafe(self._listener.close)

    def cut(self):
        async def drop():
            self.is_cut = True
            for writer in list(self._writers):
                writer.transport.abort()

        asyncio.run_coroutine_threadsafe(drop(), self._loop).result()

    def mend(self):
        self.is_cut = False

    def lead_to(self, port):
        self.cut()
        self._far_port = port
        self.mend()

    async def _accept(self, reader, writer):
        ends = [writer]
        with suppress(OSError):
            if not self.is_cut:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._far_port)
                ends.append(far_writer)
                self._writers.update(ends)
            if not self.is_cut:
                await asyncio.gather(
                    self._carry(reader, far_writer), self._carry(far_reader, writer)
                )
        self._writers.difference_update(ends)
        for end in ends:
            end.close()

    async def _carry(self, reader, writer):
        def later(act, *arguments):
            self._loop.call_later(self.round_trip_ms / 2000, act, *arguments)

        with suppress(OSError):
            while data := await reader.read(65536):
                later(lambda data: writer.is_closing() or writer.write(data), data)
        await asyncio.sleep(self.round_trip_ms / 2000 + 0.001)
        writer.close()
