import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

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


def test_absent_visitors_files_are_bounded_and_forgotten_ones_go_at_once(monkeypatch):
    closed, half = [], housekeeping._MOST_KEPT_BYTES // 2
    runtime = Mock(**{"instance.return_value.close_session": closed.append})
    monkeypatch.setattr(housekeeping, "Runtime", runtime)
    visits = {
        "newest": ({"a": half}, False),
        "its reload": ({"a": half}, False),
        "forgotten": ({}, True),
        "older": ({"b": half}, False),
        "oldest": ({"c": 1}, False),
        "no file": ({}, False),
    }
    housekeeping._close_spare(
        [
            Mock(id=name, session_state={"session": Mock(touched=-age, sizes=sizes, forgotten=forgotten)})
            for age, (name, (sizes, forgotten)) in enumerate(visits.items())
        ]
    )
    assert closed == ["forgotten", "oldest"]
