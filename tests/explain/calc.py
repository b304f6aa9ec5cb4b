"""LibreOffice Calc, as the judge of our formulas."""

import os
import shutil
import subprocess

import pytest

_SETTINGS = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooLocale"><value>{0}</value></prop></item>
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{0}</value></prop></item>
<item oor:path="/org.openoffice.Office.Linguistic/General">
<prop oor:name="UILocale"><value>{0}</value></prop></item>
</oor:items>"""
LOCALES = {"en": "en-US", "de": "de-DE", "fr": "fr-FR"}


def recalculated(paths, language, folder):
    """For each file, a workbook with Calc's results. A .csv is taken as typed by hand, with tabs."""
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice (soffice) is not on PATH")
    profile, out = folder / f"profile-{language}", folder / f"out-{language}"
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user/registrymodifications.xcu").write_text(_SETTINGS.format(LOCALES[language]))
    typed = ["--infilter=CSV:9,34,76,1,,0,false,true,false,false,false,0,true"] * (paths[0].suffix == ".csv")
    command = [
        "soffice",
        f"-env:UserInstallation={profile.as_uri()}",
        "--headless",
        *typed,
        "--convert-to",
        "xlsx",
    ]
    subprocess.run([*command, "--outdir", out, *paths], check=True, capture_output=True, timeout=180)
    return [out / f"{path.stem}.xlsx" for path in paths]
