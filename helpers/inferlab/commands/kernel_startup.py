# Run as PYTHONSTARTUP, so that the slow imports happen while the reader is still reading.
# It runs in the reader's namespace, so it leaves no name behind, not even a docstring.


def _import_ahead() -> None:
    import os
    from importlib import import_module
    from pathlib import Path

    import_module("scipy.stats")
    notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
    if notebook.is_file() and b"import pandas" in notebook.read_bytes():
        import_module("pandas")  # not for all: it would add 0.2 s to every restart
    import_module("inferlab.live")


if "ipykernel" in __import__("sys").modules:  # and not a prompt in one of JupyterLab's terminals
    _import_ahead()
del _import_ahead
