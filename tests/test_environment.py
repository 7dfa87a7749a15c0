"""environment.yml is an equal route: the same packages, in the same ranges, as pyproject.toml."""

import re
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
CONDA_NAMES = {"matplotlib-base": "matplotlib"}


def test_conda_and_pip_ask_for_the_same_packages():
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = pyproject["project"]
    wanted = {
        f"python{project['requires-python']}",
        *project["dependencies"],
        *project["optional-dependencies"]["book"],
        *pyproject["dependency-groups"]["dev"],
    } - {"inferlab[book]"}

    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    listed = {
        re.sub(r"^[\w-]+", lambda name: CONDA_NAMES.get(name[0], name[0]), requirement)
        for requirement in from_conda + from_pip["pip"]
    }
    assert listed == wanted | {"pip", "-e ."}
    assert environment["channels"] == ["conda-forge", "nodefaults"]
