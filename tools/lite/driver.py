"""Drives a built lab in headless Chromium, for the tests and the benchmark.

with serving(site) as address, chromium() as browser:
    lab = Lab(browser.new_page(), address)
    lab.open("02_maze.ipynb")
    print(lab.run("1 + 1"))
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from lab import BROWSER, QUIET, command_in
from playwright.sync_api import Browser, Page, sync_playwright

SUB_PATH = "/a/course/run/"  # A site is seldom at the top of its host.
NOTEBOOK = "jupyterapp.shell.currentWidget"
HAS_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


class Files(SimpleHTTPRequestHandler):
    """Serves a folder under SUB_PATH, and notes each file that is asked for."""

    def __init__(self, *args, requested: list[Path], **options) -> None:
        self.requested = requested
        super().__init__(*args, **options)

    def translate_path(self, path: str) -> str:
        """The file for an address. There is none outside SUB_PATH."""
        if not path.startswith(SUB_PATH):
            return ""
        file = super().translate_path(path.removeprefix(SUB_PATH))
        self.requested.append(Path(file))
        return file

    def log_message(self, *_: object) -> None:
        """Print nothing."""


@contextmanager
def serving(site: Path, requested: list[Path] | None = None) -> Iterator[str]:
    """Serve a built lab on this computer, and give its address. `requested` gets each file asked for."""
    handler = partial(Files, directory=site, requested=[] if requested is None else requested)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@contextmanager
def chromium() -> Iterator[Browser]:
    """A headless Chromium."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)


def text_of(outputs: list[dict]) -> str:
    """All that a cell printed, gave as plain text, or raised."""
    parts = []
    for output in outputs:
        if output["output_type"] == "stream":
            parts += output["text"]
        elif output["output_type"] == "error":
            parts += f"{output['ename']}: {output['evalue']}\n"
        else:
            parts += [*output["data"].get("text/plain", ""), "\n"]
    return "".join(parts).strip()


class Lab:
    """One tab that shows the lab."""

    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        self.address = address
        page.set_default_timeout(120_000)
        page.on("dialog", lambda question: question.accept())  # "Leave this page?"

    def open(self, name: str) -> None:
        """Follow the link to a notebook, and wait for its kernel."""
        self.follow_link(name)
        self.wait_for_kernel()

    def follow_link(self, name: str) -> None:
        """Follow the link to a notebook, without waiting for the lab."""
        self.page.goto(f"{self.address}lab/index.html?path={name}", wait_until="commit")

    def wait_until_saved(self) -> None:
        """Wait for the lab to save the notebook of its own accord."""
        self.page.wait_for_function(f"!{NOTEBOOK}.model.dirty", polling=50)

    def wait_for_kernel(self) -> None:
        """Wait until the notebook in front has a kernel with nothing to do."""
        self.page.wait_for_function(HAS_KERNEL, polling=50)

    def open_empty(self) -> None:
        """Go to the lab, open an empty notebook, and wait for its kernel."""
        self.follow_link("")
        self.page.locator(".jp-Launcher").wait_for()
        command_in(self.page, "notebook:create-new", {"kernelName": "python"})
        self.wait_for_kernel()

    def cells(self) -> list[dict]:
        """The notebook's cells, as in its file."""
        return self.page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")

    def add(self, source: str) -> None:
        """Add a cell at the end, and select it."""
        cell = {"cell_type": "code", "source": source, "metadata": {"trusted": True}}
        self.page.evaluate(f"cell => void {NOTEBOOK}.content.model.sharedModel.addCell(cell)", cell)
        self.select(self.page.evaluate(f"{NOTEBOOK}.content.widgets.length") - 1)

    def select(self, number: int) -> None:
        """Make a cell the active one. The first is 0."""
        self.page.evaluate(f"number => {NOTEBOOK}.content.activeCellIndex = number", number)
        self.page.evaluate(f"number => {NOTEBOOK}.content.scrollToItem(number)", number)

    def start_cell(self) -> None:
        """Run the active cell, without waiting for it."""
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def run_cell(self, seconds: float = 120) -> str:
        """Run the active cell, and give its text. Raises TimeoutError if the kernel never answers."""
        self._finish("notebook:run-cell", seconds)
        return text_of(self.page.evaluate(f"{NOTEBOOK}.content.activeCell.model.toJSON().outputs"))

    def run(self, source: str, seconds: float = 120) -> str:
        """Run code in a new cell at the end, and give its text."""
        self.add(source)
        return self.run_cell(seconds)

    def run_all(self, seconds: float = 300) -> list[dict]:
        """Run every cell, and give them all."""
        self._finish("notebook:run-all-cells", seconds)
        return self.cells()

    def _finish(self, command: str, seconds: float) -> None:
        start = (
            "name => { window.done = false; jupyterapp.commands.execute(name).finally(() => done = true) }"
        )
        self.page.evaluate(start, command)
        self.page.wait_for_function("done", polling=20, timeout=seconds * 1000)
