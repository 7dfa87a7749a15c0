"""The `inferlab` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import islice
from pathlib import Path

from inferlab.commands.course import WORK_FOLDER, CourseError

_OWN_OPTIONS = ("-h", "--help", "--demo", "--folder")
_JUPYTER_FLAGS = ("--no-browser", "--allow-root", "--debug", "--expose-app-in-browser", "-y")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="inferlab", description="A course in statistical inference, with live sliders."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    passed_on = "Other options, such as --no-browser and --port=8890, go on to Jupyter."

    lab = commands.add_parser(
        "lab", help="open your copy of the course (the default)", epilog=passed_on
    )
    lab.add_argument(
        "folder", nargs="?", type=Path, default=WORK_FOLDER, help="default: %(default)s"
    )

    present = commands.add_parser("present", help="show a lesson as slides", epilog=passed_on)
    present.add_argument("lesson", help="its number, its name, or the path of any notebook")
    present.add_argument("--demo", action="store_true", help="show only the live figures")
    present.add_argument(
        "--folder", type=Path, help=f"where your edited lessons are (default: {WORK_FOLDER})"
    )

    book = commands.add_parser("book", help="build a web book whose sliders need no server")
    book.add_argument(
        "folder", nargs="?", type=Path, default=Path("inferlab-book"), help="default: %(default)s"
    )
    book.add_argument(
        "--from", dest="source", type=Path, metavar="DIR", help="use your edited lessons in DIR"
    )
    book.add_argument("--only", nargs="+", default=[], metavar="LESSON", help="just these lessons")

    refresh = commands.add_parser("refresh", help="rerun notebooks and store their outputs")
    refresh.add_argument("notebooks", nargs="*", type=Path, help="default: all the lessons")
    return parser


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    """Set Jupyter's options aside, so that the 8890 of `--port 8890` isn't taken for a folder."""
    if words[0] not in ("lab", "present"):
        return words, []
    ours: list[str] = []
    theirs: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if not word.startswith("-") or word.partition("=")[0] in _OWN_OPTIONS:
            ours.append(word)
        elif "=" in word or word in _JUPYTER_FLAGS:
            theirs.append(word)
        else:
            theirs += [word, *islice(remaining, 1)]
    return ours, theirs


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "lab")
    ours, for_jupyter = _split(words)
    options = vars(_parser().parse_args(ours))
    name = options.pop("command")
    if name in ("lab", "present"):
        options["jupyter_options"] = for_jupyter
    try:
        # Imported on demand: each command has its own heavy dependencies.
        import_module(f"{__name__}.{name}").run(**options)
    except (CourseError, OSError) as error:
        sys.exit(f"inferlab: {error}")
    except KeyboardInterrupt:
        sys.exit("inferlab: stopped")
