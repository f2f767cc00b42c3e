"""What the helper does at a browser's limits: its small stack, its heap, and its lack of matplotlib."""

import pytest
from lite.driver import Lab
from playwright.sync_api import expect

RUNAWAYS = {
    "plain": "def rev(text):\n    return rev(text + 'a')",
    "lambda": "rev = lambda text: rev(text + 'a')",
    "cache": "@functools.cache\ndef rev(text):\n    return rev(text + 'a')",
    "sum": "def rev(text):\n    return sum(rev(text + letter) for letter in 'ab')",
    "map": "def rev(text):\n    return sum(map(rev, [text + 'a']))",
    "key": "def rev(text):\n    return sorted([text + 'a'], key=rev)",
    "yield from": "def rev(text):\n    yield from rev(text + 'a')",
}


@pytest.fixture(scope="module")
def lite(browser, address):
    """These tests share one kernel, which none of them may kill."""
    with browser.new_context() as profile:
        lab = Lab(profile.new_page(), address)
        lab.open_empty()
        lab.run("import functools\nfrom backtrack_lessons import *")
        yield lab


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_missing_base_case_gives_a_partial_trace(lite, kind):
    lite.run(RUNAWAYS[kind])
    assert "Is there a base case" in lite.run("play(record(rev, ''))", seconds=60)
    verdict = lite.run("check('reverse', rev)", seconds=60)
    assert verdict.startswith("✗ Not yet.")
    assert "base case" in verdict


def test_a_cache_goes_deep_in_a_plain_cell(lite):
    lite.run("@functools.cache\ndef total(n):\n    return n + total(n - 1) if n else 0")
    assert lite.run("total(450), total.cache_info().misses", seconds=60) == f"({450 * 451 // 2}, 451)"
    assert lite.run("total(-1)", seconds=60).startswith("RecursionError")


def test_a_search_can_end_or_fail_very_deep(lite):
    assert lite.run("trace_maze(Maze([[0] * 100] * 100, (0, 0), (0, 99))).result") == "True"
    lite.run("def down(n):\n    return down(n + 1) if n < 20_000 else 1 / 0")
    assert "ZeroDivisionError" in lite.run("record(down, 0, limits=Limits(depth=30_000)).stopped", seconds=60)


def test_runaways_do_not_pile_up_in_memory(lite):
    lite.run("def hoard(kept):\n    while True:\n        kept.append(str(len(kept)) * 100_000)")
    assert lite.run("{record(hoard, []).cause for _ in range(5)}") == "{'memory'}"
    assert int(lite.run("from backtrack_lessons import host\nhost.memory_in_use()")) <= 2**30


@pytest.mark.parametrize("name", ["run.png", "run.pdf", "run.gif"])
def test_a_file_of_pixels_is_refused_in_one_sentence(lite, name):
    lite.run(f"play(trace_queens(4)).save('{name}')")
    (shown,) = lite.page.locator(".jp-Cell.jp-mod-active .jp-OutputArea-output").all_inner_texts()
    assert "browser" in shown
    assert len(shown.strip().splitlines()) == 1
    assert lite.run(f"import os\nos.path.exists('{name}')") == "False"


def test_a_page_and_an_svg_can_be_saved(lite):
    lite.run("play(trace_queens(4)).save('run.html')\nfilmstrip(trace_queens(4)).save('strip.svg')")
    assert "<text" in lite.run("print(open('strip.svg').read())")
    page = lite.page.context.new_page()
    page.set_content(lite.run("print(open('run.html').read())"))
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("main")).to_contain_text("Step 1 of")
    expect(page.locator("main svg").first).to_be_visible()
    page.close()
