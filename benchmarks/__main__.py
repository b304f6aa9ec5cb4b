"""python -m benchmarks [PART ...] [--seed N] prints Markdown tables."""

import argparse
import os
import platform
import secrets

from benchmarks import api, browser, files, memory, scale, search, truth

PARTS = {
    "api": api.run,
    "scale": scale.run,
    "files": files.run,
    "browser": browser.run,
    "memory": memory.run,
    "truth": truth.run,
    "search": search.run,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="fresh by default")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - PARTS.keys():
    parser.error(f"no part named {', '.join(unknown)}")
print(f"Seed {arguments.seed}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in arguments.parts or PARTS:
    PARTS[name](arguments.seed)
