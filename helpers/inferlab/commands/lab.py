"""`inferlab lab`: give the student their own copy of the lessons, and open it."""

import shutil
from pathlib import Path

from inferlab.commands.course import CourseError, edition, lessons, read, with_defaults


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons that are missing, never over a file; return what the student should know."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file; name a folder for your copy of the lessons")
    folder.mkdir(parents=True, exist_ok=True)
    notices = []
    for lesson in lessons():
        copy = folder / lesson.name
        if not copy.exists():
            shutil.copyfile(lesson, copy)
            continue
        try:
            if edition(read(copy)) != edition(read(lesson)):
                notices.append(
                    f"{lesson.name} has a newer edition than your copy, which is untouched. "
                    "To get it, rename your copy and start inferlab again."
                )
        except CourseError as error:
            notices.append(f"{error}. It is untouched; rename it to get a fresh copy.")
    return notices


def run(folder: Path, jupyter_options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    for notice in copy_lessons(folder):
        print(notice, flush=True)
    print(f"Your lessons are in {folder.resolve()}. Press Ctrl+C twice to stop.", flush=True)
    defaults = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder.resolve(),
        "LabApp.default_url": f"/lab/tree/{lessons()[0].name}",
        # Warnings only, apart from the address: the notices above must stay in sight.
        "ServerApp.log_level": "WARN",
        "LabApp.news_url": "",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    LabApp.launch_instance(with_defaults(jupyter_options, defaults))
