"""Redraws docs/images from samples/: `python scripts/pictures.py`.

Needs Debian's libreoffice-calc, poppler-utils, imagemagick, fonts-noto-cjk and
fonts-crosextra-carlito.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent.resolve()
# The workbook, its printed page, and how much of that to keep from the top.
PICTURES = {
    "empty": ("templates/matrix-3-en.xlsx", 1, 90),
    "matrix": ("samples/animals-en.xlsx", 1, 90),
    "matrix-ja": ("samples/animals-ja.xlsx", 1, 90),
    "report": ("samples/animals-en.xlsx", 2, 90),
    "report-ja": ("samples/animals-ja.xlsx", 2, 90),
    "log": ("samples/animals-log-en.xlsx", 2, 33.4),
    "compare-models": ("samples/digits-models.xlsx", 1, 50),
    "compare-groups": ("samples/inspections-en.xlsx", 2, 70),
    "compare-ja": ("samples/inspections-ja.xlsx", 2, 70),
}

with tempfile.TemporaryDirectory() as folder:
    for name, (workbook, page, percent) in PICTURES.items():
        shutil.copy(ROOT / workbook, Path(folder, "book.xlsx"))
        trim = [
            "-crop",
            f"100x{percent}%+0+0",
            "-trim",
            "+repage",
            "-bordercolor",
            "white",
            "-border",
            "12",
        ]
        for command in (
            [
                "soffice",
                f"-env:UserInstallation={Path(folder).as_uri()}",
                "--convert-to",
                "pdf",
                "book.xlsx",
            ],
            ["pdftoppm", "-r", "120", "-f", str(page), "-singlefile", "-png", "book.pdf", "page"],
            [
                "convert",
                "page.png",
                *trim,
                "-strip",
                "-colors",
                "255",
                ROOT / "docs" / "images" / f"{name}.png",
            ],
        ):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
