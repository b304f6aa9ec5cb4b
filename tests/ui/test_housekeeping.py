import asyncio
from concurrent.futures import ThreadPoolExecutor

from linreg.ui import housekeeping


def test_a_failed_sweep_is_logged_and_tried_again(monkeypatch, caplog):
    monkeypatch.setattr(housekeeping, "_SWEEP_SECONDS", 0)
    monkeypatch.setattr(housekeeping, "Runtime", None)

    async def sweep_twice():
        sweeping = asyncio.create_task(housekeeping._sweep())
        for _ in range(4):
            await asyncio.sleep(0)
        sweeping.cancel()

    # In a thread, since the browser tests keep a loop of their own running in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, sweep_twice()).result()
    assert caplog.text.count("could not be emptied") >= 2
