"""A column of text as categories."""

import re
import unicodedata
from collections import defaultdict
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import AnyArray, Indices
from linreg.labels import label_key
from linreg.reading.cells import Mask, as_mask, distinct, matches
from linreg.reading.receipt import quoted
from linreg.reading.spelling import LABEL_GAP, PADDING
from linreg.reading.values.evidence import Findings

FEW_LABELS = 60  # More are names or IDs, and their spelling is not worth a question.
_MANY_LABELS = 20_000  # More are IDs, in which case may matter.
# Among codes such as these, NA is Namibia or North America.
_PLACE_CODE = "^(?:[A-Z]{2}|[A-Z]{2,4}A|APAC|APJC?|LATAM|LAC|AMER|ANZ|DACH|ROW|RoW)$"
_AS_TYPED = "Keep the labels as typed"
_SIGN = r"^(?:\++|±|\+/?-)$"


def labels_as_typed(cells: pa.ChunkedArray) -> pd.Categorical:
    """Only an empty cell is missing, and the spaces around a label go only if it stays distinct."""
    spellings, codes = distinct(cells)
    bare = pc.utf8_trim(spellings, PADDING)
    empty = as_mask(pc.equal(bare, ""))
    stay_apart = pc.count_distinct(bare.filter(~empty)).as_py() == (~empty).sum()
    stands_for = np.where(empty, -1, np.arange(len(bare)))
    return _categorical(bare if stay_apart else spellings, stands_for, codes)


def read_categories(name: str, cells: pa.ChunkedArray, merge_all: bool, found: Findings) -> pd.Categorical:
    """With marks of a gap missing, and each label in its commonest spelling."""
    spellings, codes = distinct(cells)
    if not (bare := pc.utf8_trim(spellings, PADDING)).equals(spellings):
        spellings, merged_codes = distinct(pa.chunked_array([bare]))
        codes = merged_codes[codes]
    counts = np.bincount(codes, minlength=len(spellings))
    gaps = _gaps(name, spellings, counts, found)
    stands_for = np.where(gaps, -1, np.arange(len(spellings)))
    if len(spellings) > _MANY_LABELS and not merge_all:
        return _categorical(spellings, stands_for, codes)
    texts = [unicodedata.normalize("NFC", text) for text in spellings.to_pylist()]
    variants: defaultdict[str, list[int]] = defaultdict(list)
    for place in np.argsort(-counts, kind="stable").tolist():
        if not gaps[place]:
            variants[label_key(texts[place])].append(place)
    among_words = 2 * sum(map(_is_word, islice(variants, FEW_LABELS))) >= min(len(variants), FEW_LABELS)
    for places in (places for places in variants.values() if len(places) > 1):
        rivals = [texts[place] for place in places]
        if merged := merge_all or _are_one_label(rivals, among_words):
            stands_for[places] = places[0]
            found.change("labels that differ only in spaces, case or Unicode form as one")
        if not merge_all and len(variants) <= FEW_LABELS and len(found.doubts) < 2:
            _ask(name, rivals, counts[places], merged, found)
    return _categorical(pa.array(texts, pa.string()), stands_for, codes)


def _is_word(label: str) -> bool:
    """In which case is a matter of style, as it is not in Aa, AaBb, mW or Co."""
    letters = re.sub(r"[\W\d_]", "", label).casefold()
    return len(set(letters)) > 2 and not re.fullmatch(r"(?:(.)\1)+", letters)


def _are_one_label(spellings: list[str], among_words: bool) -> bool:
    if len({" ".join(spelling.split()) for spelling in spellings}) == 1 or _is_word(spellings[0]):
        return True
    # Such as No beside Yes.
    return among_words and spellings[0].isalpha() and len(set(spellings[0].casefold())) == len(spellings[0])


def _ask(name: str, spellings: list[str], counts: Indices, merged: bool, found: Findings) -> None:
    """A rare spelling is a slip, and two common ones are two labels. Ask where the letters say otherwise."""
    pair, is_slip = f"{quoted(spellings[0])} and {quoted(spellings[1])}", counts[0] >= 3 * counts[1]
    if merged and not is_slip:
        found.ask(f"{pair} were read as one label.", _AS_TYPED, "types", {name: "category"})
    elif not merged and is_slip and len(spellings) == 2:
        found.ask(f"{pair} were read as two labels.", "Read them as one", "merge_labels", [name])


def _gaps(name: str, spellings: pa.Array, counts: Indices, found: Findings) -> Mask:
    """NA and - mark a gap, unless they stand among labels of their own sort."""
    gaps = matches(spellings, f"^(?:{LABEL_GAP})$")
    if not gaps.any():
        return gaps
    labels, repeats = spellings.filter(~gaps), counts[~gaps]
    for mark, kin in (("NA", _PLACE_CODE), ("[-–]{1,2}", _SIGN)):
        if not (marks := matches(spellings, f"^{mark}$")).any():
            continue
        alike, text = matches(labels, kin), spellings[int(marks.argmax())].as_py()
        support, against = repeats[alike].sum(), repeats[~alike].sum() if mark == "NA" else 0
        if support and not against:
            gaps &= ~marks
        if support == 1 and not against:
            found.ask(
                f"{quoted(text)} was read as a label.", "Treat it as missing", "missing", {name: [text]}
            )
        elif support > against == 1:
            found.ask(f"{quoted(text)} was read as missing.", _AS_TYPED, "types", {name: "category"})
    return gaps


def _categorical(spellings: pa.Array, stands_for: Indices, codes: AnyArray) -> pd.Categorical:
    """`stands_for` gives each spelling the place of the one that is its label, or -1 for a gap."""
    labels = np.flatnonzero(stands_for == np.arange(len(stands_for)))
    labels = labels[np.asarray(pc.sort_indices(spellings.take(labels)))]
    places = np.full(len(spellings) + 1, -1, np.int32)
    places[labels] = np.arange(len(labels))
    levels = pd.Index(spellings.take(labels), dtype="str")
    return pd.Categorical.from_codes(places[stands_for][codes], levels, validate=False)
