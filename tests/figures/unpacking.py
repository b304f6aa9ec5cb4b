"""Reading a show's arrays as the player does."""

import base64

import numpy as np


def unpack(packed):
    values = np.frombuffer(base64.b64decode(packed["data"]), "<f4")
    return values.reshape(-1, len(packed["scales"])) * packed["scales"]


def part(track, name):
    return unpack(track["frames"])[:, slice(*track["frames"]["parts"][name])]
