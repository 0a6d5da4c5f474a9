"""The channel layers by themselves."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from uuid import uuid4

import pytest

from games.api.common import limits
from games.push.local_layer import MAX_QUEUED, LocalLayer
from games.push.shared_layer import SharedLayer


def run(test):
    """On a thread, since the browser's tests keep a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(test(), 60)).result()


async def member(layer, group="group"):
    layer.start()
    while not getattr(layer, "connected", True):
        await asyncio.sleep(0.01)
    await layer.group_add(group, channel := await layer.new_channel())
    return channel


def test_a_channel_hears_its_groups_and_catches_up_when_it_is_behind():
    async def test():
        layer = LocalLayer()
        ours, other = await member(layer), await member(layer, "other")
        await asyncio.to_thread(layer.post, "group", {"type": "first"})
        assert await layer.receive(ours) == {"type": "first"}
        for _ in range(MAX_QUEUED + 1):
            await layer.group_send("group", {"type": "more"})
        assert await layer.receive(ours) == {"type": "catch_up"}
        assert layer.queues[ours].empty()
        assert layer.queues[other].empty()
        layer.close_channel(ours, ["group"])
        assert await layer.count_listeners(["group", "other"]) == [0, 1]

    run(test)


@pytest.mark.parametrize(
    "options", ["", "?protocol=2", "?protocol=3", "?decode_responses=True", "?socket_timeout=0.001"]
)
def test_two_processes_hear_each_other_once_and_in_order(redis, options):
    async def test():
        prefix = uuid4().hex
        here, there = (SharedLayer(redis.url + options, prefix) for _ in range(2))
        channels = {here: await member(here), there: await member(there)}
        assert await here.count_listeners(["group", "other"]) == [2, 0]
        for sender in (here, there):
            for number in range(50):
                await sender.group_send("group", {"type": number})
            for layer, channel in channels.items():
                assert [(await layer.receive(channel))["type"] for _ in range(50)] == [*range(50)]
        await there.group_discard("group", channels[there])
        assert await there.count_listeners(["group"]) == [1]

    run(test)


def test_a_gap_in_the_link_is_told(redis):
    async def test():
        layer = SharedLayer(redis.url, uuid4().hex)
        channel = await member(layer)
        redis.connect().client_kill_filter(_type="pubsub")
        assert await layer.receive(channel) == {"type": "catch_up"}
        assert await layer.count_listeners(["group"]) == [1]

    run(test)


def test_rates_are_counted_over_one_connection(redis, settings, rf):
    settings.RATE_LIMITS, settings.REDIS_URL = True, redis.url + "?decode_responses=True"
    limits._redis.cache_clear()
    admin = redis.connect()
    before = admin.info()["total_connections_received"]
    for _ in range(20):
        Context().run(limits.spend, "players", rf.get("/"))
    assert admin.info()["total_connections_received"] == before + 1
    limits._redis.cache_clear()
