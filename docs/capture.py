"""Remakes the README's animation from the real app: python -m docs.capture"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import Visitor, launch, serve

TARGET = Path(__file__).with_name("descent.gif")
SIZE, LIMIT = (1024, 576), 3_000_000
# Each preset, and the positions on its timeline to photograph.
TAKES = {
    "Just right": [step / 2 for step in range(30)] + [15, 17, 19, 21, 200],
    "Too large": [step / 3 for step in range(24)],
    "Diverges": [step / 3 for step in range(12)] + [200],
}

with serve() as (address, _), sync_playwright() as playwright, launch(playwright) as browser:
    visitor, frames, durations = Visitor(browser, address, reduced_motion="reduce").open(), [], []
    for preset, positions in TAKES.items():
        visitor.click(preset)
        for position in positions:
            visitor.ask(f"player.transport.seek({position})")
            frames.append(
                Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB").resize(SIZE, Image.LANCZOS)
            )
            durations.append(900 if position == positions[-1] else 90)

# One palette for all frames lets the file store only what changes.
ends = Image.new("RGB", (SIZE[0], 2 * SIZE[1]))
ends.paste(frames[10])
ends.paste(frames[-1], (0, SIZE[1]))
palette = ends.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0)
assert TARGET.stat().st_size < LIMIT
