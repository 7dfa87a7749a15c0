import nbformat
import pytest

from inferlab.commands import lab, main
from inferlab.commands.course import find_lesson, lessons, read, with_defaults

FIRST = find_lesson("01").name


def test_a_new_folder_gets_every_lesson(tmp_path):
    folder = tmp_path / "my course" / "é"
    assert lab.copy_lessons(folder) == []
    assert [p.read_bytes() for p in lessons(folder)] == [p.read_bytes() for p in lessons()]


@pytest.mark.parametrize(("edition", "notices"), [(None, 0), ("earlier", 1)])
def test_answers_are_kept_and_only_a_newer_edition_is_announced(tmp_path, edition, notices):
    mine = read(find_lesson("01"))
    mine.cells[-2].source = "my answer"
    mine.metadata.inferlab.edition = edition or mine.metadata.inferlab.edition
    nbformat.write(mine, tmp_path / FIRST)
    saved = (tmp_path / FIRST).read_bytes()
    said = lab.copy_lessons(tmp_path)
    assert len(said) == notices and all(f"{FIRST} has a newer edition" in line for line in said)
    assert (tmp_path / FIRST).read_bytes() == saved
    assert len(lessons(tmp_path)) == len(lessons())


def test_a_copy_saved_by_notepad_is_the_same_edition(tmp_path):
    crlf = find_lesson("01").read_bytes().replace(b"\n", b"\r\n")
    (tmp_path / FIRST).write_bytes(b"\xef\xbb\xbf" + crlf)
    assert lab.copy_lessons(tmp_path) == []


@pytest.mark.parametrize("content", [b"", b"<<<<<<< HEAD", b"[]", b"{}", b"\xff\xfe"])
def test_a_damaged_copy_is_named_and_left_alone(tmp_path, content):
    (tmp_path / FIRST).write_bytes(content)
    (notice,) = lab.copy_lessons(tmp_path)
    assert f"{FIRST} is not a readable notebook" in notice
    assert (tmp_path / FIRST).read_bytes() == content


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="notes is a file"):
        main(["lab", str(tmp_path / "notes")])


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ("", "my-lessons", ""),
        ("--no-browser", "my-lessons", "--no-browser"),
        ("lab --port 8890", "my-lessons", "--port 8890"),
        ("lab --no-browser work --port=8890", "work", "--no-browser --port=8890"),
    ],
)
def test_unknown_options_go_on_to_jupyter(monkeypatch, words, folder, passed_on):
    calls = []
    monkeypatch.setattr(
        lab, "run", lambda folder, jupyter_options: calls.append((folder.name, jupyter_options))
    )
    main(words.split())
    assert calls == [(folder, passed_on.split())]


def test_the_users_option_replaces_our_default():
    defaults = {"ServerApp.ip": "127.0.0.1", "LabApp.news_url": ""}
    assert with_defaults(["--ip", "::1"], defaults) == ["--LabApp.news_url=", "--ip", "::1"]
