"""Mazes and small helpers that several test files use."""

import io

import numpy as np
from PIL import Image

from backtrack_lessons import Maze


def digits(text):
    return [[int(digit) for digit in row] for row in text.split()]


MAZE_A = Maze(digits("11111 11001 00011 10001 10111 10111"), (2, 0), (5, 1))
MAZE_B = Maze(digits("1111111 1000001 1000001 1110001 1000001 1000001 1000001 1111111"), (1, 1), (6, 5))


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def triangle(x, y, size, shapes):
    if size <= 2:
        shapes.append((x, y, size))
        return
    for right, up in [(0, 0), (size // 2, 0), (size // 4, size // 2)]:
        triangle(x + right, y + up, size // 2, shapes)


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def captions(player):
    """Move the slider through its whole range, as a student would."""
    seen = []
    for index in range(player.slider.max + 1):
        player.slider.value = index
        seen.append(player.caption)
    return seen
