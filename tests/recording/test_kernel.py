"""Recording in a real kernel, where Interrupt and input() come from outside."""

import time
from pathlib import Path

import pytest
from jupyter_client.manager import run_kernel


@pytest.fixture
def kernel():
    with run_kernel(cwd=Path(__file__).parents[2]) as client:
        client.execute_interactive("from backtrack_lessons import record")
        yield client


def printed(kernel, code):
    outputs = []
    kernel.execute_interactive(code, output_hook=outputs.append, timeout=60, allow_stdin=False)
    return "".join(output["content"].get("text", "") for output in outputs)


@pytest.mark.parametrize("body", ["10 ** tower(n - 1) if n else 9", "input('Name? ')", "time.sleep(600)"])
def test_interrupt_stops_what_it_stops_in_plain_python(kernel, body, tmp_path):
    # A file says that the run has begun: while Python works out a huge power, the kernel can send nothing.
    begun = tmp_path / "begun"
    printed(kernel, f"import pathlib, time\nbegun = pathlib.Path({str(begun)!r})")
    printed(kernel, f"def tower(n):\n    begun.touch()\n    return {body}")
    kernel.execute("record(tower, 2)", allow_stdin=True, stop_on_error=False)
    deadline = time.monotonic() + 60
    while not begun.exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    time.sleep(1)
    kernel.parent.interrupt_kernel()
    reply = kernel.get_shell_msg(timeout=60)["content"]
    assert reply["traceback"] == ["Interrupted: You stopped this cell before it had finished."]
    assert printed(kernel, "print(record(lambda: 7).result)") == "7\n"
