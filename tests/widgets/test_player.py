"""The player, without a browser: its captions, buttons, play, panes and files."""

import asyncio
import gc
import random
import threading
from itertools import pairwise

import ipywidgets
import pytest
from matplotlib.colors import to_rgb
from PIL import Image
from samples import MAZE_A, captions, fib, pixels

from backtrack_lessons import (
    CallTree,
    ListView,
    MazeView,
    QueensView,
    filmstrip,
    gallery,
    play,
    record,
    solvers,
    trace_maze,
    trace_permutations,
    trace_queens,
)
from backtrack_lessons.drawing import palette
from backtrack_lessons.showing.moves import destination
from backtrack_lessons.showing.readout import readout
from backtrack_lessons.showing.scene import HEIGHT, WIDTH, Scene

TRACES = {
    "maze": lambda: trace_maze(MAZE_A, "URDL"),
    "no route": lambda: trace_maze("S.#G"),
    "queens": lambda: trace_queens(4),
    "permutations": lambda: trace_permutations("AAB"),
    "fib": lambda: record(fib, 7),
}


def amount(png, colour):
    """How many pixels of the board, at the left, have this colour."""
    rgb = [round(255 * part) for part in to_rgb(colour)]
    return int((pixels(png)[:, :290] == [*rgb, 255]).all(axis=2).sum())


@pytest.mark.parametrize("name", TRACES)
def test_every_step_looks_new_and_depends_on_its_index_alone(name):
    player = play(TRACES[name]())
    frames = []
    for index in range(len(player.trace)):
        player.slider.value = index
        frames.append((player.png, player.caption))
    assert all(a[0] != b[0] or a[1] != b[1] for a, b in pairwise(frames))
    assert not any(a[0] == b[0] == c[0] for a, b, c in zip(frames, frames[1:], frames[2:]))
    assert len({pixels(png).shape for png, _ in frames}) == 1
    for index in random.Random(0).choices(range(len(frames)), k=20):
        player.slider.value = index
        assert (player.png, player.caption) == frames[index]


def test_maze_captions_and_pixels():
    player = play(TRACES["maze"]())
    assert amount(player.png, palette.FAILED_TINT) == 0
    player.buttons["next backtrack"].click()
    assert player.caption == "Every way out of (1, 3) failed: mark it a dead end and go back to (1, 2)."
    one_dead_end = amount(player.png, palette.FAILED_TINT)
    said = captions(player)
    assert amount(player.png, palette.FAILED_TINT) > 2.5 * one_dead_end > 0
    assert "From (2, 0), try up: (1, 0) is a wall, so the answer is False." in said
    assert "From (1, 3), try left: (1, 2) is already on the route, so the answer is False." in said


def test_queens_captions_name_a_real_attacker():
    player = play(trace_queens(5))
    said = captions(player)
    assert "Row 2, column 1 is attacked along a diagonal by the queen in row 1." in said
    for step, caption in zip(player.trace, said):
        if step.kind == "test":
            row, col, attacker = len(step.state), step.call.args[1], int(caption[-2])
            assert caption.startswith(f"Row {row}, column {col} is attacked")
            assert abs(step.state[attacker] - col) == (row - attacker if "diagonal" in caption else 0)
    player.jump("previous solution")
    assert amount(player.png, palette.SOLVED) > 500 > amount(player.png, palette.INK)


def test_permutation_captions():
    said = captions(play(trace_permutations("ABC")))
    assert "Swap A and C, to try C in position 0." in said
    assert "Undo: swap C and A back, which restores ABC." in said


def test_buttons():
    player = play(trace_queens(4))
    trace = player.trace

    def press(move):
        player.buttons[move].click()
        return player.slider.value

    assert [press("previous step"), press("next step"), press("previous step")] == [0, 1, 0]
    boards = [trace[press(move)].state for move in ["next solution"] * 3 + ["previous solution"]]
    assert boards == [[1, 3, 0, 2], [2, 0, 3, 1], [2, 0, 3, 1], [1, 3, 0, 2]]
    player.slider.value = 2
    end = trace[press("end of this call")]
    assert (end.kind, end.call) == ("return", trace[2].call)
    assert press("end of this call") == len(trace) - 1


def test_each_jump_goes_to_the_nearest_step_of_its_kind():
    player = play(trace_queens(5))
    solutions = [index for index, step in enumerate(player.trace) if step.kind == "solution"]
    assert len(solutions) == 10
    for start in random.Random(0).sample(range(len(player.trace)), 30):
        expected = {
            "next solution": min((index for index in solutions if index > start), default=start),
            "previous solution": max((index for index in solutions if index < start), default=start),
            "previous step": max(0, start - 1),
        }
        for move, index in expected.items():
            player.slider.value = start
            player.buttons[move].click()
            assert player.index == index


@pytest.mark.parametrize("move", ["next solution", "previous solution", "drag"])
def test_a_jump_during_play_pauses(move):
    player = play(trace_queens(4))
    player._play.value = True
    assert (player.index, player._play.description) == (1, "pause")
    if move == "drag":
        player.slider.value = 50
    else:
        player.buttons[move].click()
    assert (player.index, player._play.description) == (player.slider.value, "play")


def test_tooltips_say_what_the_buttons_do():
    search, plain = play(trace_queens(4)).buttons, play(record(fib, 3)).buttons
    assert search["next backtrack"].tooltip == "Next backtrack"
    assert (plain["next backtrack"].description, plain["next backtrack"].tooltip) == (
        "return ▸",
        "Next return",
    )


def test_a_run_has_just_the_buttons_that_can_move_it():
    moves = list(play(trace_queens(4)).buttons)
    assert len(moves) == 6
    player = play(record(fib, 3))
    for trace in (
        record(fib, 3),
        trace_queens(3),
        trace_queens(4, first=True),
        trace_queens(4),
        record(fib, 0),
    ):
        player.load(Scene(trace))
        useful = [m for m in moves if any(destination(trace, at, m) != at for at in range(len(trace)))]
        assert list(player.buttons) == useful
        assert list(player._moves.children) == list(player.buttons.values())


def test_a_resting_step_sharpens_with_no_thread_and_its_next_move_is_not_echoed(monkeypatch):
    player = play(trace_queens(4))
    monkeypatch.setattr(threading.Thread, "start", None)

    async def look():
        player.box._view_count = 1
        player.slider.value = 5
        player.slider.value = 6
        await player._clock

    asyncio.run(look())
    assert player._png.value == player.scene.png(6, 4)
    sent = []
    monkeypatch.setattr(player.slider, "_send", lambda message, **_: sent.append(message["state"]))
    for step in 7, 8:
        player.slider.set_state({"value": step})
    assert sent == [{"value": 8}]  # only the move from rest has no echo


@pytest.mark.parametrize(
    "make",
    [
        lambda: play(record(fib, 2)),
        lambda: play(record(fib, 5)),
        lambda: play(record(fib, 9)),
        lambda: play(trace_queens(6)),
        lambda: play(trace_maze(MAZE_A), MazeView()),
        lambda: play(trace_maze(MAZE_A), MazeView(), ListView(), CallTree()),
    ],
)
def test_the_panes_hold_the_whole_picture_and_do_not_overlap(make):
    scene = make().scene
    columns = [x for pane in scene.panes for x in range(int(pane.x), int(pane.x + pane.width))]
    assert len(set(columns)) == len(columns)
    for index in range(0, len(scene.trace), max(1, len(scene.trace) // 10)):
        inked = pixels(scene.png(index))[:, :, 3].any(axis=0).nonzero()[0]
        assert set(inked) <= set(columns)


def test_a_sharp_picture_is_the_same_picture():
    scene = play(trace_queens(6)).scene
    plain, sharp = (pixels(scene.png(300, scale))[:, :, 3] for scale in (1, 4))
    shrunk = sharp.reshape(HEIGHT, 4, WIDTH, 4).mean(axis=(1, 3))
    assert abs(shrunk - plain).mean() < 0.03 * plain.mean()


def test_source_line_stack_and_counts():
    player = play(trace_queens(8, first=True))
    html = readout(player.scene, len(player.trace) - 1)
    assert "876 tries" in html
    assert "9 deep" in html
    assert "place(8, [0, 4], found)" in html
    assert "save a copy" in html.split("▶")[1].split("</div>")[0]


def test_views_accept_plain_lists_and_boards():
    def on_board(board, row):
        for col in range(4) if row < 4 else ():
            if solvers.safe([line.index(1) for line in board[:row]], col):
                board[row][col] = 1
                on_board(board, row + 1)
                board[row][col] = 0

    trace = record(on_board, [[0] * 4 for _ in range(4)], 0, search=True)
    said = captions(play(trace, QueensView(), CallTree()))
    assert "Row 1, column 0 is attacked along its column by the queen in row 0." in said
    trace = record(solvers.solve, MAZE_A.grid, 2, 0, (5, 1))
    assert any("(5, 1) is the goal" in caption for caption in captions(play(trace, MazeView((5, 1)))))
    assert "grid[2][0] changes from 0 to 2." in captions(play(trace, ListView()))
    with pytest.raises(ValueError, match="MazeView needs rows"):
        play(record(fib, 2), MazeView())


def test_students_text_stays_text():
    def shout(words):
        print(words)
        raise ValueError(words)

    player = play(record(shout, "<img src=x>"))
    html = "".join(
        getattr(widget, "value", "") for widget in player.box.children if hasattr(widget, "placeholder")
    )
    assert "<img" not in html
    assert html.count("&lt;img") >= 3
    awkward = trace_permutations(["$x^", "$\\", "汉"])
    assert any("$x^" in caption for caption in captions(play(awkward)))
    assert pixels(filmstrip(awkward)._repr_png_()).std() > 0


def test_a_still_picture_and_a_stable_repr_go_with_the_widget():
    bundle = play(trace_queens(4))._repr_mimebundle_()
    assert (
        bundle["text/plain"]
        == "<Player of place(4, [], found): 112 steps, 60 tries, 16 backtracks, 2 solutions>"
    )
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert pixels(bundle["image/png"]).std() > 20


def test_players_are_independent_and_free_their_widgets():
    gc.collect()
    before = set(ipywidgets.widgets.widget._instances)
    view = QueensView()
    small, large = play(trace_queens(4), view), play(trace_queens(5), view)
    picture = small.png
    large.slider.value = 9
    assert small.png == picture != large.png
    del small, large
    gc.collect()
    assert set(ipywidgets.widgets.widget._instances) == before


def test_saving(tmp_path):
    player = play(trace_maze(MAZE_A))
    player.save(tmp_path / "step.png")
    player.save(tmp_path / "run.gif")
    with Image.open(tmp_path / "step.png") as png, Image.open(tmp_path / "run.gif") as gif:
        assert (png.format, gif.n_frames) == ("PNG", len(player.trace))
    with pytest.raises(ValueError, match=r"end the name with \.png or \.gif"):
        player.save(tmp_path / "run.mp4")
    play(trace_queens(8)).save(tmp_path / "long.gif")
    with Image.open(tmp_path / "long.gif") as gif:
        assert 140 <= gif.n_frames <= 150


def test_saving_a_deck(tmp_path):
    player = play(record(fib, 3))
    for steps, pages in ("all", len(player.trace)), ([0, 2], 2), (None, 1):
        player.save(tmp_path / "run.pdf", False, steps=steps)
        assert b"/Count %d " % pages in (tmp_path / "run.pdf").read_bytes()


@pytest.mark.parametrize("name", TRACES)
def test_filmstrips(name, tmp_path):
    strip = filmstrip(TRACES[name]())
    assert pixels(strip._repr_png_()).std() > 5
    for suffix, start in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        strip.save(tmp_path / f"strip.{suffix}")
        assert (tmp_path / f"strip.{suffix}").read_bytes().startswith(start)


def test_gallery_and_maze_pictures():
    assert gallery([[1, 3, 0, 2]])._repr_png_() != gallery([[2, 0, 3, 1]])._repr_png_()
    with pytest.raises(ValueError, match="ask for 1 to 100"):
        gallery([[0]] * 101)


def test_captions_claim_no_more_than_the_trace_shows():
    def hasty(grid, row, col, goal):
        if row >= len(grid) or grid[row][col] != 0:
            return False
        grid[row][col] = 2
        return hasty(grid, row - 1, col, goal)

    def one_column(n, queens, found):
        if not queens:
            one_column(n, [0], found)

    said = " ".join(captions(play(trace_maze("#.\nS.\n.G", solver=hasty))))
    assert "Every way out" not in said
    said = " ".join(captions(play(trace_maze("#.#\n###\n#G#", solver=hasty))))
    assert "(-2, 1) is read by Python as (1, 1), which is a wall" in said
    assert "no more columns" not in " ".join(captions(play(trace_queens(4, solver=one_column))))


def test_a_solver_that_puts_the_column_first():
    def east(grid, x, y):
        if x < 3:
            grid[y][x] = 2
            east(grid, x + 1, y)

    assert "From (0, 1), try right: (0, 2)." in captions(play(record(east, [[0] * 3], 1, 0), MazeView()))
