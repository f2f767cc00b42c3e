"""The player's buttons, play and panes, without a browser."""

import asyncio
import random
import threading

import pytest
from samples import MAZE_A, fib, pixels

from backtrack_lessons import CallTree, ListView, MazeView, play, record, trace_maze, trace_queens
from backtrack_lessons.showing.moves import destination
from backtrack_lessons.showing.scene import HEIGHT, WIDTH, Scene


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
