"""LibreOffice, headless and forced to recalculate."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

_SETTINGS = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode"><value>0</value></prop></item>
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{}</value></prop></item>
</oor:items>"""


def need(program, purpose):
    """The path of a program. Without it the test is skipped, except in CI."""
    path = shutil.which(program)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{program} is not installed; it {purpose}"
        )
    return path


def convert(paths, folder, *, to="xlsx", locale="en-US"):
    """The files as LibreOffice saves them after recalculating."""
    soffice = need("soffice", "recalculates workbooks (Debian: libreoffice-calc)")
    profile = folder / f"profile-{locale}"
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS.format(locale))
    command = [
        soffice,
        f"-env:UserInstallation={profile.as_uri()}",
        "--headless",
        "--convert-to",
        to,
    ]
    subprocess.run(
        [*command, "--outdir", folder, *paths], check=True, capture_output=True, timeout=600
    )
    return [folder / f"{path.stem}.{to.split(':')[0]}" for path in paths]


def printed(path, folder):
    """The text of each page, as LibreOffice prints the whole workbook."""
    (pdf,) = convert([path], folder, to="pdf")
    command = [
        need("pdftotext", "reads printed pages (Debian: poppler-utils)"),
        "-layout",
        pdf,
        "-",
    ]
    return subprocess.check_output(command, text=True).split("\f")[:-1]


def pages(pdf):
    """Of each page, its text and the size of its smallest type in points."""
    command = [need("pdftohtml", "measures printed type"), "-xml", "-stdout", "-i", "-zoom", "3"]
    sizes, found = {}, []
    for page in ElementTree.fromstring(subprocess.check_output([*command, pdf])).iter("page"):
        sizes |= {font.get("id"): int(font.get("size")) / 3 for font in page.iter("fontspec")}
        texts = [("".join(each.itertext()), sizes[each.get("font")]) for each in page.iter("text")]
        smallest = min((size for text, size in texts if text.strip()), default=0)
        found.append(("\n".join(text for text, _ in texts), smallest))
    return found


def pixels(pdf, page):
    """In shades of grey, without the footer, which names the file."""
    command = [need("pdftoppm", "draws printed pages"), "-gray", "-r", "40", "-singlefile"]
    _, size, _, data = subprocess.check_output([*command, "-f", str(page), pdf]).split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(data, np.uint8).reshape(height, width)[:-22].astype(int)
