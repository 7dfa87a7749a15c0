"""The tables that ship with the lessons. README.md, beside them, gives their sources."""

from pathlib import Path
from typing import Final

LONGLEY: Final[Path] = Path(__file__).with_name("longley.csv")
