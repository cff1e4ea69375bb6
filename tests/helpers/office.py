"""LibreOffice, headless and forced to recalculate."""

import os
import shutil
import subprocess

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
