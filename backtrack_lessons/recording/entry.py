"""How probed code finds the run that is under way. `rewriting` puts calls of `enter` and `made` in it."""

import sys
from threading import RLock, get_ident
from types import FrameType, FunctionType
from typing import Protocol

from .. import host
from ..facts.source import Source
from .guard import Guard, Limits
from .probes import Probes


class RunUnderWay(Protocol):
    """What probed code needs of an `Observer`."""

    def enter(self, frame: FrameType, source: Source) -> Probes:
        """The probes for a call that is beginning."""

    def adopt(self, function: FunctionType) -> None:
        """Take charge of a function that was born with probes."""


RUNS: dict[int, RunUnderWay] = {}  # By the thread that it runs on. There is never more than one.
# A run borrows what all threads share, such as a function's code. JupyterLab may send a click on the maze
# editor to another thread while a cell is recording, so that thread waits here for its turn.
ONE_AT_A_TIME = RLock()
IDLE = Probes(Guard(Limits()), meet=callable)  # For another thread, or a generator that outlives its run.


def enter(source: Source) -> Probes:
    """The probes for the call that is beginning. This is the first thing that a probed function does."""
    host.check_stack()
    run = RUNS.get(get_ident())
    return run.enter(sys._getframe(1), source) if run else IDLE


def made(function: FunctionType) -> FunctionType:
    """Decorates each function that probed code defines, so that it loses its probes when the run ends."""
    run = RUNS.get(get_ident())
    if run:
        run.adopt(function)
    return function
