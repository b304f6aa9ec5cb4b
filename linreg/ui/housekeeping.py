"""Looking after the server's process: its threads, and the memory of files and visitors that have gone."""

import asyncio
import ctypes
import gc
import logging
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import pyarrow as pa
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.state import SessionState
from threadpoolctl import threadpool_limits

from linreg.ui import serving

_LOGGER = logging.getLogger(__name__)
_SWEEP_SECONDS = 5
_MOST_KEPT_BYTES = 2_000_000_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


@asynccontextmanager
async def housekeeping(app: object) -> AsyncIterator[None]:
    """The app's lifespan. Streamlit alone keeps an expired session until the next visitor leaves."""
    # Arrow's own allocator never returns what its reading threads have freed.
    pa.set_memory_pool(pa.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        # Left to adapt these, glibc keeps up to 64 MB for each thread, which no trimming reaches.
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 4 * 2**20)
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 32 * 2**20)
    # Beside a browser or other visitors, threads that wait for each other slow small products tenfold.
    threadpool_limits(1, "blas")
    gc.freeze()  # So that no collection walks the libraries' own objects.
    serving.start()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


async def _sweep() -> None:
    known: set[AppSession] = set()
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        try:
            # Listing the sessions drops the expired ones. There is no public way; a browser test guards it.
            sessions = Runtime.instance()._session_mgr.list_sessions()
            present = {info.session for info in sessions}
            _close_spare([info.session for info in sessions if info.client is None])
            _empty(known - present)
        except Exception:
            _LOGGER.exception("The sessions of visitors who have left could not be emptied.")
            gc.collect()
            continue
        if known or present:
            gc.collect()
            pa.system_memory_pool().release_unused()
        known = present


def _close_spare(absent: list[AppSession]) -> None:
    """Of the sessions that wait for their visitors: the forgotten, and the oldest beyond the allowance."""
    visits = {one: one.session_state["session"] for one in absent if "session" in one.session_state}
    held: dict[str, int] = {}
    for one, visit in sorted(visits.items(), key=lambda pair: -pair[1].touched):
        held |= visit.sizes
        if visit.forgotten or (visit.sizes and sum(held.values()) > _MOST_KEPT_BYTES):
            Runtime.instance().close_session(one.id)


def _empty(sessions: set[AppSession]) -> None:
    """Streamlit's loop still refers to the last session that it served, so dropping one is not enough."""
    for session in sessions:
        session.shutdown()
        # Its own `clear` keeps the widgets' callbacks, and with them the visitor's file.
        SessionState.__init__(session.session_state)
