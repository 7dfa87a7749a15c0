"""Where the lessons are, and how the commands read and run them."""

from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

WORK_FOLDER = Path("my-lessons")
_PACKAGE = Path(__file__).parents[1]
# A wheel holds the lessons inside the package; a checkout has them beside it.
LESSONS = (
    _PACKAGE / "notebooks"
    if (_PACKAGE / "notebooks").is_dir()
    else _PACKAGE.parents[1] / "notebooks"
)


class CourseError(Exception):
    """Something that the user can put right; shown without a traceback."""


def lessons() -> list[Path]:
    return sorted(LESSONS.glob("[0-9][0-9]_*.ipynb"))


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a readable notebook: {error}") from None


def edition(notebook: NotebookNode) -> str | None:
    """The stamp that `refresh` put on the lesson. A student's edits leave it as it was."""
    return notebook.metadata.get("inferlab", {}).get("edition")


def with_defaults(options: list[str], defaults: dict[str, object]) -> list[str]:
    """Add the settings that the user left out: Jupyter refuses one that is given twice."""

    def setting(option: str) -> str:
        name = option.partition("=")[0].rpartition(".")[2].lstrip("-").replace("-", "_")
        return {"debug": "log_level", "notebook_dir": "root_dir"}.get(name, name)

    given = {setting(option) for option in options if option.startswith("-")}
    return [f"--{k}={v}" for k, v in defaults.items() if setting(k) not in given] + options


def execute(notebook: NotebookNode, path: Path) -> None:
    """Run every cell in this Python, in the notebook's folder, and keep the outputs in place."""
    from jupyter_client.kernelspec import KernelSpecManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    client: Any = NotebookClient(
        notebook, kernel_name="python3", record_timing=False, coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    )  # fmt: skip
    # With no folders to search, "python3" is this interpreter, whatever the user has registered.
    manager = client.create_kernel_manager()
    manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    manager.transport_encryption = "auto"
    try:
        client.execute(cleanup_kc=True)
    except CellExecutionError as error:
        raise CourseError(f"{path} failed to run:\n{error}") from None
    notebook.metadata.pop("widgets", None)
