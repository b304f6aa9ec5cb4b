"""The `linreg [FILE] [Streamlit flags]` command."""

import os
import sys
from pathlib import Path

FILE_VARIABLE = "LINREG_FILE"
_USAGE = """usage: linreg [FILE] [Streamlit flags, such as --server.port 8600]

Starts the app, with FILE (CSV, text or .xlsx) already open if one is given."""


def split_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    """The files and the flags. Every Streamlit flag takes a value, after = or as the next word."""
    files: list[str] = []
    flags: list[str] = []
    words = iter(arguments)
    for word in words:
        if not word.startswith("-"):
            files.append(word)
        else:
            flags += [word] if "=" in word else [word, next(words, "")]
    return files, flags


def main() -> None:
    if {"-h", "--help"} & set(sys.argv[1:]):
        print(_USAGE)
        return
    files, flags = split_arguments(sys.argv[1:])
    if len(files) > 1:
        sys.exit(f"linreg opens one file, and was given {len(files)}.\n{_USAGE}")
    for file in files:
        if not Path(file).is_file():
            sys.exit(f"There is no file {file}. Check the path.")
        os.environ[FILE_VARIABLE] = str(Path(file).resolve())

    from streamlit.web import cli  # slow to import, so it waits until the arguments are known to be good

    # A wheel carries the app inside the package; a checkout has it beside the package.
    package = Path(__file__).parent
    folder = package / "_app" if (package / "_app").is_dir() else package.parent
    cli.main(["run", str(folder / "app.py"), *flags], prog_name="streamlit")
