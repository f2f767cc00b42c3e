"""From Python 3.14 an annotation is not worked out until something asks for it, and nothing here may."""

import sys
from dataclasses import dataclass
from functools import cache

import pytest
from samples import MAZE_A

from backtrack_lessons import check, record, trace_maze

# ruff: noqa: F821
pytestmark = pytest.mark.skipif(sys.version_info < (3, 14), reason="these definitions raise NameError")


def test_a_function_is_recorded_and_checked():
    @cache
    def sum_to(n: Int) -> Missing[int]:
        return n and n + sum_to(n - 1)

    assert record(sum_to, 3).result == 6
    assert check("sum_to", sum_to).passed


def test_a_solver_is_given_its_order():
    def solve(grid: Grid, row, col, goal, order: Str = "DRUL"):
        return order

    assert trace_maze(MAZE_A, "URDL", solve).result == "URDL"


def test_a_class_with_annotations_is_not_taken_to_have_no_source():
    @dataclass
    class Node:
        value: Int

        def tracer(self: Self):
            return sys.gettrace()

    assert record(lambda: Node(1).tracer()).result is sys.gettrace()
