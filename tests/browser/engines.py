"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

Each yields `run(address, script)`, which opens a page and gives what an async function there returns.
"""

import itertools
import json
import os
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

from websockets.sync.client import connect

_PATIENCE = 60
# Firefox would otherwise call home as it starts.
_PREFERENCES = {
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
}


@contextmanager
def _started(command, folder):
    """Yields the port, which takes the place of {} in the command."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)}
    words = [word.replace("{}", str(port)) for word in command]
    with subprocess.Popen(words, env=environment, start_new_session=True, **quiet) as process:
        try:
            deadline = time.monotonic() + _PATIENCE
            while process.poll() is None and time.monotonic() < deadline:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield port
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    """Over WebDriver BiDi, which Firefox speaks itself."""
    preferences = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
    (folder / "user.js").write_text("".join(preferences))
    command = ["firefox-esr", "--headless", "--profile", str(folder), "--remote-debugging-port={}"]
    with (
        _started(command, folder) as port,
        connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None, open_timeout=_PATIENCE) as line,
    ):
        numbers = itertools.count()

        def ask(method, **params):
            line.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            answer = json.loads(line.recv(_PATIENCE))
            assert answer["type"] == "success", answer
            return answer["result"]

        def run(address, script):
            ask("browsingContext.navigate", context=tab, url=address, wait="complete")
            expression = f"({script})().then(JSON.stringify)"
            found = ask("script.evaluate", expression=expression, target={"context": tab}, awaitPromise=True)
            assert found["type"] == "success", found
            return json.loads(found["result"]["value"])

        ask("session.new", capabilities={})
        tab = ask("browsingContext.create", type="tab")["context"]
        yield run


@contextmanager
def webkit(folder):
    """Over classic WebDriver. Its browser has no headless mode."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with _started(["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--port={}"], folder) as port:

        def ask(path, **body):
            address = f"http://127.0.0.1:{port}/session{path}"
            with direct.open(address, json.dumps(body).encode(), _PATIENCE) as answer:
                return json.load(answer)["value"]

        def run(address, script):
            ask(f"/{session}/url", url=address)
            return ask(f"/{session}/execute/sync", script=f"return ({script})()", args=[])

        session = ask("", capabilities={"alwaysMatch": {"timeouts": {"script": 1000 * _PATIENCE}}})[
            "sessionId"
        ]
        yield run
