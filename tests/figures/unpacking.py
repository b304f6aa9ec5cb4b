"""Reading a show's arrays as the player does."""

import json
import re

from linreg.figures.packing import unpack


def assert_sound(*shows):
    words = re.sub(r'"data": "[^"]*"', "", json.dumps(shows, allow_nan=False))
    assert not re.search(r"\b(nan|inf)\b", words)


def part(track, name):
    return unpack(track["frames"])[:, slice(*track["frames"]["parts"][name])]
