"""A column of text as categories."""

import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.labels import label_key
from linreg.reading.cells import as_mask, matches, trimmed
from linreg.reading.spelling import GAP

# Among codes such as these, NA is Namibia or North America.
_PLACE_CODE = "^(?:[A-Z]{2}|[A-Z]{2,4}A|APAC|APJC?|LATAM|LAC|AMER|ANZ|DACH|ROW|RoW)$"


def read_categories(cells: pa.ChunkedArray) -> tuple[pd.Categorical, bool]:
    """Each label in its commonest spelling, and whether any spellings were merged."""
    coded = pc.dictionary_encode(trimmed(cells))
    spellings, codes = coded.dictionary, np.asarray(coded.indices)
    gaps = matches(spellings, f"(?i)^(?:{GAP})$")
    if len(spellings) > gaps.sum() and matches(spellings.filter(~gaps), _PLACE_CODE).all():
        gaps &= ~as_mask(pc.equal(spellings, "NA"))

    by_count = np.argsort(-np.bincount(codes, minlength=len(spellings)), kind="stable")
    by_count = by_count[~gaps[by_count]]
    keys, composed = _keys(spellings.take(by_count))
    groups = np.asarray(pc.dictionary_encode(keys).indices)
    labels = composed.take(np.unique(groups, return_index=True)[1])
    order = np.asarray(pc.sort_indices(labels))
    places = np.full(len(spellings), -1)
    places[by_count] = np.argsort(order)[groups]
    categories = pd.Index(labels.take(order), dtype="str")
    return pd.Categorical.from_codes(places[codes], categories), len(labels) < len(by_count)


def _keys(spellings: pa.Array) -> tuple[pa.Array, pa.Array]:
    """`label_key` and the composed form of each. Arrow does plain ASCII, which a million IDs would be."""
    keys = pc.replace_substring(pc.ascii_lower(spellings), " ", "")
    special = matches(spellings, "[^ -~]")
    labels = spellings.filter(special).to_pylist()
    special_keys = pa.array([label_key(label) for label in labels], pa.string())
    composed = pa.array([unicodedata.normalize("NFC", label) for label in labels], pa.string())
    mask = pa.array(special)
    return pc.replace_with_mask(keys, mask, special_keys), pc.replace_with_mask(spellings, mask, composed)
