"""Measures how often `check` leads to a mistake, by trying it on mutants of every worked answer.

    python tools/diagnosis_rates.py [--each 25] [--seed 1] [--misses] [EXERCISE ...]

docs/checking.md has the method and the figures.
"""

import argparse
import ast
import random
import re
import runpy
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from mutants import Mutant, mutants
from tasks import NOTEBOOKS, Task, beside, tasks_in

from backtrack_lessons import check
from backtrack_lessons.exercises import failing_run, verdict
from backtrack_lessons.exercises.feedback import Feedback


class Result(NamedTuple):
    """Where the feedback on one wrong mutant leads."""

    mutant: Mutant
    message: str
    opens_in: str | None  # a function's name
    lines: set[int]  # the one that the player opens on, and those that the message names

    @property
    def finds_the_function(self) -> bool:
        """Whether the player opens in the function that was changed."""
        return self.opens_in == self.mutant.function

    @property
    def finds_the_line(self) -> bool:
        """Whether the player opens on the line that was changed, or the message names it."""
        return self.mutant.line in self.lines


def functions_in(source: str) -> dict[str, ast.FunctionDef]:
    """The functions at the top of a file, by name."""
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


def numbered_lines(message: str, source: str, opens_in: str | None) -> Iterator[int]:
    """The lines that a message calls "line 3 of fill", or just "line 3" in the function that is shown."""
    functions = functions_in(source)
    for number, name in re.findall(r"[Ll]ine (\d+)(?: of `?(\w+))?", message):
        if function := functions.get(name or opens_in):
            yield function.lineno + int(number) - 1


def quoted_lines(message: str, source: str) -> Iterator[int]:
    """The lines that a message quotes from. A bare name does not count, nor text that is on two lines."""
    for quote in re.findall("`([^`]+)`", message):
        holders = [number for number, line in enumerate(source.split("\n"), 1) if quote in line]
        if len(holders) == 1 and " " in quote:
            yield holders[0]


def result_of(mutant: Mutant, feedback: Feedback) -> Result:
    """See where some feedback leads."""
    opens_in = None
    lines = set(quoted_lines(feedback.message, mutant.source))
    if feedback.trace and feedback.step is not None:
        step = feedback.trace[feedback.step]
        opens_in = step.call.function.name
        if opens_in in functions_in(mutant.source):
            lines.add(step.line)
    lines.update(numbered_lines(feedback.message, mutant.source, opens_in))
    return Result(mutant, feedback.message, opens_in, lines)


def try_mutants(task: Task, each: int, seed: int, folder: Path) -> Iterator[Result]:
    """Check a sample of one worked answer's mutants, and give a result for each that fails."""
    exercise = task.exercise()
    every = mutants(task.answer_file.read_text(encoding="utf-8"))
    for number, mutant in enumerate(random.Random(seed).sample(every, min(each, len(every)))):
        path = folder / f"{task.name}_{number}.py"
        path.write_text(mutant.source, encoding="utf-8")
        with beside(task.lesson):
            function = runpy.run_path(str(path))[task.check["function"]]
        feedback = check(exercise, function)
        if not feedback.passed:
            yield result_of(mutant, feedback)


def share(hits: list[bool]) -> str:
    """Such as "19 (95.0%)"."""
    return f"{sum(hits):,} ({mean(hits):.1%})"


def report(title: str, results: list[Result]) -> None:
    """Print the rates for some results."""
    if results:
        print(
            f"{title}: {len(results):,} wrong mutants; "
            f"{share([one.finds_the_function for one in results])} open in the mutated function; "
            f"{share([one.finds_the_line for one in results])} open on or name the mutated line; "
            f"{mean(len(one.lines) for one in results):.2f} lines are pointed at, on average."
        )


def main() -> None:
    """Measure, and print the rates."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="*", help="their names; by default, all of them")
    parser.add_argument("--each", type=int, default=25, help="the most mutants of one worked answer")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print each message that misses its line")
    options = parser.parse_args()

    verdict.LIMITS = replace(verdict.LIMITS, seconds=0.1)  # A runaway that is stopped sooner fails the same.
    failing_run.LIMITS = replace(failing_run.LIMITS, events=4000, depth=60)
    tasks = [task for lesson in sorted(NOTEBOOKS.glob("*.ipynb")) for task in tasks_in(lesson)]
    results: list[Result] = []
    with tempfile.TemporaryDirectory() as folder:
        for task in tasks:
            if task.name in options.exercises or not options.exercises:
                results += try_mutants(task, options.each, options.seed, Path(folder))
    for result in results:
        if options.misses and not result.finds_the_line:
            line = result.mutant.source.split("\n")[result.mutant.line - 1].strip()
            print(f"{result.mutant.function}: {line}\nOpens in {result.opens_in}. {result.message}\n")
    report("All answers", results)
    report("Those with a helper", [one for one in results if len(functions_in(one.mutant.source)) > 1])


if __name__ == "__main__":
    main()
