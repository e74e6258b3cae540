"""A loopback relay that delays what passes through it, as a distant hub would."""

import asyncio
import contextlib
import threading


class SlowLink(contextlib.AbstractContextManager):
    """Relays a free port to `target`. `round_trip` is in seconds, and can be changed."""

    def __init__(self, target):
        self.target, self.round_trip = target, 0.0
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()))
        self._thread.start()
        self._ready.wait()

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()

    async def _serve(self):
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        self._ready.set()
        await self._done.wait()
        server.close()

    async def _relay(self, reader, writer):
        with contextlib.suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(
                "127.0.0.1", self.target
            )
            await asyncio.gather(
                self._pass(reader, far_writer), self._pass(far_reader, writer)
            )

    async def _pass(self, reader, writer):
        due = 0
        while True:
            data = await reader.read(2**16)
            due = max(
                due + 1e-6, self._loop.time() + self.round_trip / 2
            )  # keep the order
            if not data:
                return self._loop.call_at(due, writer.close)
            self._loop.call_at(due, writer.write, data)
