import asyncio

from games.push.lulls import Lulls


async def rounds(count):
    for _ in range(count):
        await asyncio.sleep(0)


def test_waiting_work_goes_in_order_and_only_between_commands():
    async def run():
        lulls, done = Lulls(), []

        async def send(number):
            await lulls.wait(3600)
            done.append(number)

        with lulls.busy():
            sends = [asyncio.create_task(send(number)) for number in range(20)]
            await rounds(50)
            assert done == []
            sends.pop(1).cancel()
        await rounds(5)
        with lulls.busy():
            await rounds(50)
            assert 0 < len(done) < 10
        await asyncio.gather(*sends)
        assert done == [0, *range(2, 20)]

    asyncio.run(run())


def test_work_goes_ahead_when_no_lull_comes():
    async def run():
        lulls = Lulls()
        with lulls.busy():
            await lulls.wait(0)
        assert not lulls._line

    asyncio.run(run())
