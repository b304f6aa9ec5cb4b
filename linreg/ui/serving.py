"""How the server starts, whom it answers, and how it tells browsers apart."""

import secrets
import sys
import threading
import webbrowser
from importlib.metadata import version
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from linreg.player import assets

COOKIE = "linreg_browser"
# Pages sit directly under the app's address, so a relative path finds the file from each of them.
PLOTLY = f"plotly-{version('plotly')}.js"
_LOCAL = "localhost", "127.0.0.1", "::1"
_REFUSAL = "linreg answers only to localhost. To share it, see docs/sharing.md."


def start() -> None:
    """Streamlit's own welcome is off: it asks an outside service for our address, and advertises."""
    # Starlette would otherwise write any upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    host = st.get_option("server.address")
    shared = "" if host in _LOCAL else " Others can reach it too, under this machine's name or address."
    host = "localhost" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    scheme, path = (
        "https" if st.get_option("server.sslCertFile") else "http",
        st.get_option("server.baseUrlPath"),
    )
    address = f"{scheme}://{host}:{st.get_option('server.port')}/{path.strip('/')}"
    print(f"linreg is at {address} {shared}", flush=True)
    if not st.get_option("server.headless"):
        opening = threading.Timer(0.3, webbrowser.open, [address])
        opening.daemon = True
        opening.start()


def _plotly(request: Request) -> Response:
    # Naming an encoding keeps Streamlit from compressing 5 MB for every visitor.
    headers = {"cache-control": "public, max-age=31536000, immutable", "content-encoding": "identity"}
    # With this hint Chrome compiles the script in the background, while Streamlit's own code starts.
    script = b"//# allFunctionsCalledOnLoad\n" + assets.PLOTLY.read_bytes()
    return Response(script, headers=headers, media_type="text/javascript")


ROUTES = [Route(f"/{{base:path}}{PLOTLY}", _plotly)]


def _is_welcome(connection: HTTPConnection) -> bool:
    """A web page can point its own name at 127.0.0.1, but cannot make a socket look as if a proxy sent it."""
    if st.get_option("server.address") not in _LOCAL or st.get_option("server.allowedHosts"):
        return True
    try:
        name = urlsplit(f"//{connection.headers.get('host', '')}").hostname or ""
    except ValueError:
        return False
    proxied = not {"forwarded", "x-forwarded-for"}.isdisjoint(connection.headers)
    return proxied or name in _LOCAL or name.endswith(".localhost")


def _mark_page(headers: MutableHeaders, connection: HTTPConnection) -> None:
    """Start on Plotly early, and give each browser a secret that no address holds."""
    if not headers.get("content-type", "").startswith("text/html"):
        return
    headers.append("link", f"<{PLOTLY}>; rel=preload; as=script")
    if COOKIE not in connection.cookies:
        headers.append("set-cookie", f"{COOKIE}={secrets.token_urlsafe(24)}; Path=/; HttpOnly; SameSite=Lax")


class Doorkeeper:
    """Middleware that refuses strange host names, and marks each page: see `_mark_page`."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] not in ("http", "websocket"):
            return await self.app(scope, receive, send)
        connection = HTTPConnection(scope)
        if not _is_welcome(connection):
            refusal = PlainTextResponse(_REFUSAL, 403) if scope["type"] == "http" else WebSocketClose(1008)
            return await refusal(scope, receive, send)

        async def marking(message: Message) -> None:
            if message["type"] == "http.response.start":
                _mark_page(MutableHeaders(scope=message), connection)
            await send(message)

        return await self.app(scope, receive, marking)
