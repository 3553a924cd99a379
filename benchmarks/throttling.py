"""A TCP proxy on loopback that stands in for a slow link. It queues what the link cannot carry, and loses nothing."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

CHUNK_BYTES = 4096


class _Direction:
    """All connections share its bandwidth."""

    def __init__(self, delay_s: float, bits_per_s: float) -> None:
        self._delay_s, self._bits_per_s, self._free_at = delay_s, bits_per_s, 0.0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while chunk := await reader.read(CHUNK_BYTES):
                self._free_at = max(self._free_at, time.monotonic()) + 8 * len(chunk) / self._bits_per_s
                loop.call_at(self._free_at + self._delay_s, _write, writer, chunk)
        loop.call_at(max(self._free_at, time.monotonic()) + 2 * self._delay_s, writer.close)


def _write(writer: asyncio.StreamWriter, chunk: bytes) -> None:
    if not writer.is_closing():
        writer.write(chunk)


@contextmanager
def throttled(port: int, round_trip_s: float, bits_per_s: float) -> Iterator[int]:
    """Yields the port that leads to `port`, with this bandwidth in each direction."""
    up, down = (_Direction(round_trip_s / 2, bits_per_s) for _ in range(2))

    async def connect(client_reader: asyncio.StreamReader, client_writer: asyncio.StreamWriter) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(up.carry(client_reader, writer), down.carry(reader, client_writer))

    loop = asyncio.new_event_loop()
    proxy = loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield proxy.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(proxy.close)
