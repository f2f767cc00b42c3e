"""The command that hands out the lessons and opens JupyterLab."""

import re
from pathlib import Path

import nbformat
import pytest

from backtrack_lessons import cli

LESSONS = sorted(cli.LESSONS.glob("*.ipynb"))


def kept(capsys):
    return re.findall(r"Kept your (\S+)\.", capsys.readouterr().out)


def test_it_copies_and_never_overwrites(tmp_path, capsys):
    cli.main([str(tmp_path), "--no-lab"])
    assert sorted(path.name for path in tmp_path.glob("*.ipynb")) == [lesson.name for lesson in LESSONS]
    for name in ["mazes/garden.txt", "solutions/maze.py"]:
        assert (tmp_path / name).read_bytes() == (cli.LESSONS / name).read_bytes()
    (tmp_path / LESSONS[0].name).write_text("my work")
    (tmp_path / LESSONS[1].name).unlink()
    cli.main([str(tmp_path), "--no-lab"])
    assert (tmp_path / LESSONS[0].name).read_text() == "my work"
    assert (tmp_path / LESSONS[1].name).exists()
    assert kept(capsys) == [LESSONS[0].name]


def test_the_files_beside_a_lesson_go_with_it(tmp_path, monkeypatch):
    (tmp_path / "views.py").write_text("PEGS = 3")
    monkeypatch.setattr(cli, "LESSONS", tmp_path)
    cli.main([str(tmp_path / "desk"), "--no-lab", "--no-solutions"])
    assert (tmp_path / "desk/views.py").read_text() == "PEGS = 3"


def test_it_can_withhold_the_answers(tmp_path):
    cli.main([str(tmp_path), "--no-lab", "--no-solutions"])
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {"mazes"}


def test_copies_lose_their_outputs_and_nothing_else(tmp_path):
    cli.main([str(tmp_path), "--no-lab"])
    for lesson in LESSONS:
        ours, copy = nbformat.read(lesson, 4), nbformat.read(tmp_path / lesson.name, 4)
        nbformat.validate(copy)
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)
        for cell in ours.cells + copy.cells:
            cell.update(outputs=None, execution_count=None)
        assert copy == ours


def test_a_full_disk_leaves_no_half_lesson_to_be_kept(tmp_path, monkeypatch, capsys):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space left"):
        patch.setattr(Path, "write_bytes", write_half)
        cli.main([str(tmp_path), "--no-lab"])
    assert not list(tmp_path.iterdir())
    cli.main([str(tmp_path), "--no-lab"])
    assert not kept(capsys)


@pytest.mark.parametrize(
    ("command", "folder", "for_lab"),
    [
        ("--port 9000", "my-lessons", "--port=9000"),
        ("--port 9000 course", "course", "--port=9000"),
        ("course --port 9000", "course", "--port=9000"),
        ("--port=9000 course", "course", "--port=9000"),
        ("--no-browser course", "course", "--no-browser"),
        ("--browser firefox -y --port 9000 --no-solutions", "my-lessons", "-y --browser=firefox --port=9000"),
    ],
)
def test_the_value_of_an_option_is_not_the_folder(tmp_path, monkeypatch, command, folder, for_lab):
    launches = []
    monkeypatch.setattr(cli.LabApp, "launch_instance", launches.append)
    monkeypatch.chdir(tmp_path)
    cli.main(command.split())
    assert [path.name for path in tmp_path.iterdir()] == [folder]
    assert launches[0][1:] == [f"--ServerApp.root_dir={tmp_path / folder}", *for_lab.split()]


@pytest.mark.parametrize("command", ["--no-lab --port 9000", "--nosolutions --no-lab", "--port"])
def test_a_mistyped_command_copies_nothing(tmp_path, monkeypatch, command):
    monkeypatch.setattr(cli.LabApp, "launch_instance", print)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        cli.main(command.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("has_extension", [True, False])
def test_an_install_without_the_stills_says_so(tmp_path, monkeypatch, capsys, has_extension):
    if has_extension:
        (tmp_path / "labextensions/backtrack-lessons-stills").mkdir(parents=True)
    monkeypatch.setattr(cli, "jupyter_path", lambda *parts: [str(tmp_path.joinpath(*parts))])
    monkeypatch.setattr(cli.LabApp, "launch_instance", len)
    cli.main([str(tmp_path / "course")])
    assert ("out of date" in capsys.readouterr().out) != has_extension
