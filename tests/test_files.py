"""A file is written whole or not at all."""

import pytest

from backtrack_lessons.files import replacing


def test_the_old_file_stands_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "run.gif"
    path.write_text("old")
    with replacing(path) as draft:
        draft.write_text("new")
        assert (draft.suffix, path.read_text()) == (".gif", "old")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "new")


@pytest.mark.parametrize("trouble", [OSError, KeyboardInterrupt])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, trouble):
    path = tmp_path / "maze.txt"
    path.write_text("old")
    with pytest.raises(trouble), replacing(path) as draft:
        draft.write_text("ha")
        raise trouble
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
