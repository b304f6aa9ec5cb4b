"""Starting the app and driving it in Chromium. The benchmarks and the README's capture use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
# Software WebGL. Without the last flag, compositing alone costs a third of the frames.
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
APP = sys.executable, "-m", "streamlit", "run", "app.py"
# A closed tab's session waits for its visitor to return: half an hour, unless shortened.
FORGETFUL_APP = *APP, "--server.disconnectedSessionTTL=2"
PLAYER = "document.querySelector('[data-testid=player]').linregPlayer"
expect.set_options(timeout=20_000)


def find_chromium():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome", "chrome"))
    return os.environ.get("LINREG_CHROMIUM") or next(filter(None, found), None)


def launch(playwright, *flags, profile=None):
    """A browser; or with a `profile` folder, a context that has a cache."""
    options = {
        "executable_path": find_chromium(),
        "args": [*(flags or FLAGS), "--disable-background-networking"],
    }
    if profile:
        return playwright.chromium.launch_persistent_context(profile, **options)
    return playwright.chromium.launch(**options)


@contextmanager
def serve(*command, cwd=ROOT, base="", headless=True):
    """Yields the address and the process of a newly started app, by default this checkout's."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = command or APP
    flags = ["--server.port", str(port), f"--server.headless={headless}", f"--server.baseUrlPath={base}"]
    address = f"http://localhost:{port}/{base}".rstrip("/")
    with subprocess.Popen([*command, *flags], cwd=cwd, stdout=subprocess.DEVNULL) as process:
        try:
            _wait_for(address, process)
            yield address, process
        finally:
            process.terminate()


def _wait_for(address, process):
    direct, deadline = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(f"{address}/_stcore/health", timeout=2):
            return
        time.sleep(0.02)
    raise RuntimeError("The app did not start.")


class Visitor:
    """One browser tab, which notes page errors and requests that leave the app."""

    def __init__(
        self, browser, address, width=1366, height=768, context=None, reduced_motion=None, **options
    ):
        self.address, self.errors, self.outside = address, [], []
        self.context = context or browser.new_context(**options)
        self.page = self.context.new_page()
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(reduced_motion=reduced_motion)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        own = ("/".join(address.split("/")[:3]), "data:", "blob:")
        self.page.on(
            "request", lambda request: request.url.startswith(own) or self.outside.append(request.url)
        )
        self.player, self.sidebar = self.page.get_by_test_id("player"), self.page.get_by_test_id("stSidebar")
        self.main = self.page.get_by_test_id("stMain")

    def open(self, path=""):
        self.page.goto(f"{self.address}/{path}")
        self.sidebar.get_by_text("More options").wait_for(state="attached")
        return self.settle()

    def settle(self):
        """Wait until no script has been running for a moment."""
        self.page.evaluate(
            """() => new Promise((resolve) => {
                let quiet = 0;
                const timer = setInterval(() => {
                    const state = document.querySelector('[data-testid=stApp]').dataset.testScriptState;
                    const loading = document.querySelector(
                        '[data-testid=stSkeleton], .st-key-player:not(:has([data-step]))');
                    quiet = state === 'notRunning' && !loading ? quiet + 1 : 0;
                    if (quiet > 14) resolve(clearInterval(timer));
                }, 25);
            })"""
        )
        return self

    def go(self, title):
        self.page.get_by_test_id("stHeader").get_by_role("link", name=title, exact=True).click()
        return self.settle()

    def upload(self, content, name="data.csv", within=None):
        content = content.encode() if isinstance(content, str) else content
        file = (
            content
            if isinstance(content, Path)
            else {"name": name, "mimeType": "text/csv", "buffer": content}
        )
        with self.page.expect_response(
            lambda response: "upload_file" in response.url and response.request.method == "PUT",
            timeout=120_000,
        ):
            (within or self.sidebar).locator("input[type=file]").set_input_files(file)
        return self.settle()

    def select(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        # A fold-out that is still opening, or a scroll that is still under way, would close the list.
        box.hover()
        self.page.wait_for_function(
            """![...document.querySelectorAll('details')].flatMap((one) => one.getAnimations())
                .some((one) => one.playState === 'running')"""
        )
        self.page.wait_for_timeout(100)
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        box.blur()
        return self.settle()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()
        return self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def ask(self, expression):
        """Evaluate JavaScript in which `player` is the player."""
        return self.page.evaluate(f"async () => {{ const player = {PLAYER}; return {expression}; }}")

    def drag(self, start, end, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        if release:
            self.page.mouse.up()


def spot(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]
