"""The wording of workbooks and reports, one TOML file per language."""

import os
import tomllib
from functools import cache
from typing import Any

Text = dict[str, Any]
LANGUAGES = ("en", "ja")
FORMULA_STYLES = ("article", "article-r1c1", "plain")  # here, so that --help loads no numpy


@cache
def load(lang: str) -> Text:
    with open(os.path.join(os.path.dirname(__file__), f"{lang}.toml"), "rb") as file:
        return tomllib.load(file)
