"""The manual's example runs, and its links and tables match the course."""

import re
from pathlib import Path

import pytest

from inferlab.commands.course import lessons, read

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_authoring_example():
    example = {}
    for block in re.findall(r"^```python\n(.*?)^```", text("docs/authoring.md"), re.S | re.M):
        exec(block, example)
    assert example["shrinkage"].frame(x=3, lam=2).readout == "The posterior mean is 1.00."
    check = example["exercise_1"].check
    assert check(example["posterior_variance"]).verdict == "Unanswered"
    assert check(lambda lam: 1 / (1 + lam)).verdict == "Correct"
    assert "precision" in check(lambda lam: lam + 1).message


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([\w./-]+\.\w+)(?:#[\w-]+)?\)", text(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_the_readme_and_the_guide_cover_each_lesson(path):
    prose = "\n".join(cell.source for cell in read(path).cells)
    minutes = re.search(r"\*\*Time:\*\* (\d+) minutes", prose)[1]
    assert re.search(rf"{path.name}\).*\| {minutes} \|", text("README.md"))
    assert f"## {prose.splitlines()[0].removeprefix('# ')}\n" in text("docs/lesson-notes.md")
