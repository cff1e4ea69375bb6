"""The wording of workbooks and reports, one TOML file per language."""

import os
import re
import tomllib
from functools import cache
from typing import Any

Text = dict[str, Any]
LANGUAGES = ("en", "ja")
TERMS = ("article", "inspection")
FORMULA_STYLES = ("article", "article-r1c1", "plain")  # here, so that --help loads no numpy


@cache
def load(lang: str, terms: str = "") -> Text:
    """Under [terms], a language may say which of its words a field of work has others for."""
    with open(os.path.join(os.path.dirname(__file__), f"{lang}.toml"), encoding="utf-8") as file:
        source = file.read()
    wording = tomllib.loads(source)
    if swaps := dict(wording["terms"].get(terms, ())):
        pattern = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
        wording = tomllib.loads(re.sub(pattern, lambda found: swaps[found[0]], source))
    return wording
