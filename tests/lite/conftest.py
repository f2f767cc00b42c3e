"""These tests need the extra `site`, npm and Chromium. They build a lab, unless BUILT_LAB names one."""

import os
from pathlib import Path

import pytest
from lab import BROWSER
from lite.build import build_lab
from lite.driver import Lab, chromium, serving
from playwright.sync_api import expect
from tasks import NOTEBOOKS

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if "BUILT_LAB" in os.environ:
        return Path(os.environ["BUILT_LAB"]).resolve()
    pytest.importorskip("jupyterlite_pyodide_kernel", reason="install the site extra")
    if not BROWSER:
        pytest.skip("Chromium is not installed")
    target = tmp_path_factory.mktemp("site") / "run"
    build_lab(target, NOTEBOOKS, with_solutions=True)
    return target


@pytest.fixture(scope="module")
def address(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="module")
def browser(site):
    with chromium() as browser:
        yield browser


@pytest.fixture
def profile(browser):
    """One student's browser, which starts with nothing stored. It may ask no other host for anything."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    yield context
    context.close()
    assert [url for url in requests if url.startswith("http") and "//127.0.0.1:" not in url] == []


@pytest.fixture
def tab(profile, address):
    """A tab that has not yet gone to the lab."""
    return Lab(profile.new_page(), address)


@pytest.fixture
def lite(tab):
    """A tab with an empty notebook, whose kernel is ready."""
    tab.open_empty()
    return tab
