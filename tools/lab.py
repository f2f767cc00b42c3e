"""Drives a real JupyterLab in headless Chromium, for the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUIET = ["--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
    "--ip=127.0.0.1",
    "--LabApp.extension_manager=readonly",
]
STILLS = Path(__file__).parent / "lite/stills"
IDLE = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
# On a busy machine the page can miss a new kernel's first "idle", so keep asking the kernel for a reply.
READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    if (kernel?.connectionStatus === 'connected' && kernel.status !== 'idle') kernel.requestKernelInfo();
    return kernel?.status === 'idle';
}"""


def write_notebook(path, *cells):
    """Write a notebook that has these code cells."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, path)


def make_home(home):
    """Fill a folder with a server's settings, and give the environment variables that point to it."""
    settings = Path(home, "lab/user-settings/@jupyterlab/apputils-extension")
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    # An editable install holds a copy of the extension, which an edit would not change.
    shutil.copytree(STILLS, Path(home, "labextensions/backtrack-lessons-stills"))
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_PATH", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    return dict.fromkeys(names, home)


@contextmanager
def lab_server(folder):
    """A running server's process, address and token. The user's own settings play no part."""
    with tempfile.TemporaryDirectory() as home:
        token = secrets.token_hex()
        environment = os.environ | make_home(home) | {"JUPYTER_TOKEN": token}
        command = [sys.executable, "-m", "jupyterlab", *OPTIONS, f"--ServerApp.root_dir={folder}"]
        server = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
        try:
            while not list(Path(home).glob("jpserver-*-open.html")):
                if server.poll() is not None:
                    raise RuntimeError("JupyterLab did not start.")
                time.sleep(0.2)
            yield server, json.loads(next(Path(home).glob("jpserver-*.json")).read_text())["url"], token
        finally:
            server.terminate()
            server.wait()


@contextmanager
def jupyterlab(folder, height=768):
    """A page, and a function that opens and runs a notebook in it."""
    with lab_server(folder) as (_, address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        page = browser.new_page(viewport={"width": 1366, "height": height})
        page.set_default_timeout(60_000)

        def run(name):
            page.goto(f"{address}lab/tree/{name}?reset&token={token}")
            page.wait_for_function(READY, polling=500)
            page.wait_for_timeout(1000)  # the widget manager connects after the kernel does
            command_in(page, "notebook:run-all-cells")

        yield page, run


def command_in(page, name, arguments=None):
    """Carry out one of JupyterLab's commands, and wait until it is done."""
    page.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => 0)", [name, arguments or {}]
    )
