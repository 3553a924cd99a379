import asyncio
from contextlib import ExitStack, closing
from types import SimpleNamespace

import numpy as np
import pytest
from starlette.exceptions import HTTPException

from arsketch.frontends.web import jpeg, visitors
from arsketch.frontends.web.limits import MAX_WAITING_PICTURES
from arsketch.frontends.web.scheduling import READING_THREADS, Scheduler


def test_a_device_that_sends_a_folder_does_not_keep_another_waiting():
    started = []

    async def main():
        async def read(address):
            async with scheduler.reading_turn(address) as run:
                started.append(address)
                with pytest.raises(HTTPException, match="no time for a guess"):
                    await scheduler.guess(list)
                await asyncio.sleep(0)  # so that all have arrived before the first is done
                await run(list)

        with closing(scheduler := Scheduler()):
            await asyncio.gather(*map(read, ["laptop"] * 30 + ["tablet"]))
            assert await scheduler.guess(list) == []

    asyncio.run(main())
    assert started.index("tablet") == READING_THREADS


def test_a_full_queue_refuses_and_recovers():
    scheduler = Scheduler()
    with ExitStack() as waiting:
        for _ in range(MAX_WAITING_PICTURES):
            waiting.enter_context(scheduler.room_for_picture(1000))
        with pytest.raises(HTTPException, match="429"):
            waiting.enter_context(scheduler.room_for_picture(1000))
    with scheduler.room_for_picture(1000):
        pass


def test_a_visitor_who_left_without_a_word_loses_the_place(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(visitors, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(visitors, "LIVE_TIMEOUT_S", 0.01)

    async def main():
        here = visitors.Visitors(max_live=1)
        gone = here.add(SimpleNamespace(is_live=True, seen_at=0.0, leave=list))
        with pytest.raises(HTTPException, match="503"):
            here.make_room(live=True)
        clock.now = visitors.WATCHING_S
        next_one = here.add(SimpleNamespace(is_live=True, seen_at=clock.now, leave=list))
        with pytest.raises(HTTPException, match="404"):
            here.find(gone)
        clock.now += 1
        await asyncio.sleep(0.05)
        with pytest.raises(HTTPException, match="404"):
            here.find(next_one)

    asyncio.run(main())


@pytest.mark.parametrize("seed", range(20))
def test_the_patch_covers_all_that_changed_and_little_more(seed):
    rng = np.random.default_rng(seed)
    frame = np.full((*rng.integers(100, 200, 2), 3), 120, np.uint8)
    assert jpeg.encode_change(frame, frame.copy())[1] == b""
    picture, (top, left), (height, width) = frame.copy(), rng.integers(0, 30, 2), rng.integers(64, 200, 2)
    picture[top : top + height, left : left + width, seed % 3] = 200
    (x, y), content = jpeg.encode_change(frame, picture)
    patch = jpeg.decode_frame(content)
    frame[y : y + patch.shape[0], x : x + patch.shape[1]] = patch
    assert np.abs(frame - picture.astype(int)).max() < 60 and patch.shape[1] < width + 32
