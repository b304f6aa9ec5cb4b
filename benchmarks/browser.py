"""Every page and control in real Chromium, beside an empty Streamlit app."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.measuring import SHAPES, Shape, features, heading, ms, row
from linreg.descent.solvers import SOLVERS
from linreg.ui.choices import OPTIONS
from tests.browser.driving import PLAYER, Visitor, launch, serve

# The peer reads this checkout's settings, so Streamlit's default garbage collection is put back.
TUNED_PEER = sys.executable, "-m", "streamlit", "run", "benchmarks/peer_app.py"
PEER = *TUNED_PEER, "--runner.postScriptGC=true"
REPEATS = 5
# With the twin of the large shape, so that the effect of the rows alone can be read off.
TIMED = [*SHAPES[:2], Shape("200 x 20", 200, 20), *SHAPES[2:]]
# From the last press: to the first new picture, sentence, table or input, and to the frame after the
# script has ended and the pictures in view are drawn.
STOPWATCH = """(ofPlayer) => {
    const find = (name) => document.querySelector(`[data-testid=${name}]`);
    const frame = () => new Promise(requestAnimationFrame);
    const texts = () => [...find('stMain').querySelectorAll('p, tr, pre, [data-testid=stText]')]
        .filter((one) => !one.closest('.lr-player, button, [data-testid=stSpinner]'))
        .map((one) => one.textContent);
    const pictures = () => (ofPlayer ? [find('player')?.linregPlayer.show?.id] : texts());
    const before = new Set([undefined, ...pictures()]);
    const undrawn = (box) => !box.querySelector('.main-svg') && box.checkVisibility()
        && box.getBoundingClientRect().top < innerHeight;
    const busy = () => find('stApp').dataset.testScriptState !== 'notRunning' || find('stSkeleton')
        || [...document.querySelectorAll('[class*=st-key-chart-]')].some(undrawn);
    let pressed = performance.now();
    for (const kind of ['pointerup', 'keydown', 'change']) {
        addEventListener(kind, () => (pressed = performance.now()), true);
    }
    const until = async (isOver) => {
        while (!isOver()) {
            if (performance.now() - pressed > 120_000) throw new Error('The picture did not change.');
            await frame();
        }
        await frame();
        await frame();
        return (performance.now() - pressed) / 1000;
    };
    let changed = false;
    const hasChanged = () => (changed ||= pictures().some((one) => !before.has(one)));
    window.stopwatch = Promise.all([until(hasChanged), until(() => hasChanged() && !busy())]);
}"""
COUNT_FRAMES = """(listen) => new Promise((resolve) => {
    let frames = 0;
    eval(listen)(() => frames++);
    setTimeout(() => resolve(frames / 4), 4000);
})"""


def timed(visitor, action, new_picture=False):
    visitor.page.evaluate(STOPWATCH, new_picture)
    action()
    taken = np.array(visitor.page.evaluate("window.stopwatch"))
    visitor.settle()
    return taken


def choosing(visitor, label, option, new_picture=True):
    box = visitor.page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()
    visitor.page.wait_for_timeout(150)  # a scroll that is still under way would close the list
    box.click()
    choice = visitor.page.get_by_role("option", name=option, exact=True)
    choice.hover(timeout=10_000)
    return timed(visitor, choice.click, new_picture)


def cold_start(browser, command, painted):
    start = time.perf_counter()
    with serve(*command) as (address, _):
        visitor = Visitor(browser, address)
        visitor.page.goto(address, wait_until="commit")
        visitor.page.wait_for_function(painted)
        taken = time.perf_counter() - start
        visitor.context.close()
    return taken


def empty_rerun(browser, command):
    with serve(*command) as (address, _):
        visitor = Visitor(browser, address)
        visitor.page.goto(address)
        rerun = median(
            choosing(visitor, "Choice", option, False)[1] for option in ["second", "first"] * REPEATS
        )
        visitor.context.close()
    return rerun


def plotly_frame_rate(browser):
    with serve(*PEER) as (address, _):
        visitor = Visitor(browser, address)
        visitor.page.goto(f"{address}/?frames")
        visitor.page.locator(".updatemenu-button").wait_for()
        visitor.settle().page.locator(".updatemenu-button").click()
        listen = "(count) => document.querySelector('.js-plotly-plot').on('plotly_animatingframe', count)"
        rate = visitor.page.evaluate(COUNT_FRAMES, listen)
        visitor.context.close()
    return rate


def playing(visitor):
    """Frames a second, and the time that one stop of a drag takes to draw."""
    visitor.click("Too small")
    listen = (
        "(count) => "
        f"{{ const player = {PLAYER}, own = player.paint; "
        f"player.paint = () => {{ count(); own.call(player); }}; }}"
    )
    rate = visitor.page.evaluate(COUNT_FRAMES, listen)
    stops = (
        "player.show.dial.rates.map((_, stop) => { const start = performance.now(); "
        "player.select(stop); return performance.now() - start; })"
    )
    return rate, max(visitor.ask(stops)) / 1000


def turning(visitor):
    """Frames a second that the 3D scene draws while it plays and the mouse turns it on every frame."""
    visitor.click("Too small").player.locator(".lr-plot").first.hover()
    visitor.page.mouse.down()
    listen = f"""(count) => {{
        const {{ plot }} = {PLAYER}.panels[0], scene = plot._fullLayout.scene._scene.glplot;
        const own = scene.onrender, box = plot.getBoundingClientRect(), until = performance.now() + 4000;
        scene.onrender = () => {{ count(); own(); }};
        const move = (time) => {{
            const clientX = box.x + box.width * (0.5 + 0.2 * Math.sin(time / 400));
            const place = {{ clientX, clientY: box.y + box.height / 2, buttons: 1, bubbles: true }};
            scene.canvas.dispatchEvent(new MouseEvent('mousemove', place));
            if (time < until) requestAnimationFrame(move);
        }};
        requestAnimationFrame(move);
    }}"""
    rate = visitor.page.evaluate(COUNT_FRAMES, listen)
    visitor.page.mouse.up()
    return rate


def dragging(visitor, lesson):
    """Frames a second while a lesson's control moves on every frame."""
    visitor.click(lesson, "radio")
    listen = f"""(count) => {{
        const {{ knob, pull }} = {PLAYER}, until = performance.now() + 4000;
        const move = (frame) => {{
            if (pull.spec) pull.move(frame % pull.spec.places, 0.2);
            else knob.turn((knob.slider.value = frame % knob.spec.stops.length));
            count();
            if (performance.now() < until) requestAnimationFrame(() => move(frame + 1));
        }};
        move(0);
    }}"""
    return visitor.page.evaluate(COUNT_FRAMES, listen)


def controls(visitor, shape, path):
    times = {
        "Upload to first picture": timed(
            visitor, lambda: visitor.sidebar.locator("input[type=file]").set_input_files(path), True
        )
    }
    visitor.page.get_by_role("combobox", name="Features").click()
    times["All features (a pass)"] = timed(
        visitor, visitor.page.get_by_role("option", name="Select all").click, True
    )
    visitor.page.keyboard.press("Escape")
    degree = visitor.sidebar.get_by_role("slider", name="Degree")
    for _ in range(shape.degree - 1):
        timed(visitor, lambda: degree.press("ArrowRight"), True)

    # More choices than the app remembers, so that each time is worked out afresh.
    cycle = [("Solver", solver.title) for solver in reversed(SOLVERS.values())]
    cycle += [("Regularization", "Ridge"), ("Regularization", "Lasso"), ("Scaling", "By range")]
    rounds = []
    for _ in range(3):
        rounds.append([choosing(visitor, *change) for change in cycle])
        choosing(visitor, "Regularization", "None")
        choosing(visitor, "Scaling", "Standard (z-scores)")
    times |= {
        f"{label}: {option}": np.median(taken, axis=0)
        for (label, option), *taken in zip(cycle, *rounds, strict=True)
    }

    header = visitor.page.get_by_test_id("stHeader")
    pages = {
        "Data": [],
        "Learning rate": ["Sweep", "Why scale?"],
        "Lessons": [],
        "Predict": [],
        "Present": [],
    }
    pages["Results"] = ["Coefficients", "Stability", "Residuals", "Choose a model"]
    for title, views in pages.items():
        drawn = title in ("Learning rate", "Lessons", "Present")
        times[f"{title} page"] = timed(visitor, header.get_by_role("link", name=title).click, drawn)
        for view in views:
            times[f"{title}: {view}"] = timed(
                visitor, visitor.page.get_by_role("radio", name=view).click, drawn
            )
    return times


def run(seed):
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        tempfile.TemporaryDirectory() as folder,
    ):
        rerun, tuned_rerun = (empty_rerun(browser, command) for command in (PEER, TUNED_PEER))
        peer_rate = plotly_frame_rate(browser)
        moving = "document.querySelector('[data-testid=player]')?.linregPlayer.transport.position > 0"
        cold = median(cold_start(browser, (), moving) for _ in range(3))
        peer_cold = median(
            cold_start(browser, PEER, "document.querySelector('[data-testid=stText]')") for _ in range(3)
        )

        columns = []
        with serve() as (address, _):
            for shape in TIMED:
                frame, path = shape.frame(seed), Path(folder, "data.csv")
                frame.round(4).to_csv(path, index=False)
                visitor = Visitor(browser, address)
                visitor.page.set_default_timeout(60_000)
                columns.append(controls(visitor.open(), shape, path))
                assert visitor.sidebar.get_by_test_id("stMultiSelect").first.inner_text().count(
                    "\n"
                ) + 1 >= len(features(frame))
                if shape.rows == 20_000:
                    rate, redraw = playing(visitor.go("Descent"))
                    turned = turning(visitor)
                    lessons = {
                        name: dragging(visitor.go("Lessons"), name) for name in OPTIONS["topic"].values()
                    }
                visitor.context.close()
                print(f"Timed {shape.name}.", file=sys.stderr)

    heading("The player and the start", "What", "Ours", "Peer", "Ratio")
    row(
        "Frames a second, against Plotly's frames",
        f"{rate:.0f}",
        f"{peer_rate:.1f}",
        f"{rate / peer_rate:.0f}x",
    )
    row("Frames a second while the surface is turned", f"{turned:.0f}", "", "")
    for name, frames in lessons.items():
        row(f"Frames a second while the control is dragged: {name}", f"{frames:.0f}", "", "")
    row("Slowest redraw while the rate is dragged", ms(redraw), "", "")
    row(
        "Cold start to a moving frame, against an empty app's paint",
        ms(cold),
        ms(peer_cold),
        f"{cold / peer_cold:.1f}x",
    )
    row("An empty rerun with the app's garbage collection setting", "", ms(tuned_rerun), "")
    heading(
        f"First drawn / finished, in empty reruns of {ms(rerun)}",
        "Control",
        *(shape.name for shape in TIMED),
    )
    for name in columns[0]:
        row(name, *("{:.1f} / {:.1f}".format(*times[name] / rerun) for times in columns))
