"""The player's code and styles as text, for the component and for an exported file alike."""

import re
from functools import cache
from importlib import resources
from pathlib import Path

_WEB = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
PLOTLY = Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))


@cache
def script(entry: str) -> str:
    """The module `entry` with those that it imports placed before it. Their top-level names must differ."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = (_WEB / name).read_text(encoding="utf-8")
        for needed in _IMPORT.findall(source):
            add(needed)
        sources.setdefault(name, _IMPORT.sub("", source))

    add(entry)
    return "\n".join(sources.values())


@cache
def styles() -> str:
    return (_WEB / "player.css").read_text(encoding="utf-8")
