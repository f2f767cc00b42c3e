"""The player in a real JupyterLab, in Chromium."""

import os
import re

import pytest
from lab import BROWSER, jupyterlab, write_notebook
from playwright.sync_api import expect

pytestmark = pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="Chromium is not installed")
expect.set_options(timeout=20_000)
CUT_OFF = """player => [...player.querySelectorAll('button, select, img, .bl-words, .bl-caption, .bl-stack')]
    .filter(part => part.getBoundingClientRect().right > player.getBoundingClientRect().right + 1
        || part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1)
    .map(part => part.className)"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    cells = ["from backtrack_lessons import *\nplay(trace_queens(8))", 'edit("S..\\n...\\n..G")']
    cells += ["twice = play(trace_permutations('AB'))\ndisplay(twice, twice)", "predict(trace_queens(4))"]
    write_notebook(folder / "try.ipynb", *cells)
    with jupyterlab(folder) as (page, run):
        run("try.ipynb")
        yield page


def test_keys_and_buttons_move_the_player(page):
    player = page.locator(".bl").first
    caption, picture, counts = (player.locator(name) for name in (".bl-caption", ".bl-picture", ".bl-counts"))
    expect(caption).to_contain_text("a safe column in row 0")
    before, size = picture.screenshot(), player.bounding_box()
    player.locator(".noUi-handle").focus()
    page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Row 0, column 0 is safe: put a queen there.")
    assert picture.screenshot() != before
    player.get_by_title("Next solution").click()
    expect(caption).to_contain_text("[0, 4, 7, 5, 2, 6, 1, 3]")
    expect(counts).to_contain_text("876 tries")
    assert player.bounding_box()["height"] == size["height"]
    assert size["height"] < page.locator(".jp-Notebook").bounding_box()["height"]

    player.locator("select").select_option("fastest")
    player.locator(".widget-play button").first.click()
    expect(counts).not_to_contain_text("876 tries")
    page.wait_for_timeout(1000)
    player.locator(".widget-play button").first.click()
    page.wait_for_timeout(1000)
    step = float(player.locator(".noUi-handle").get_attribute("aria-valuenow"))
    expect(counts).to_contain_text(f"Step {step:,.0f} of")


def test_the_controls_have_names_and_the_slider_a_tooltip(page):
    player = page.locator(".bl").first
    expect(player.get_by_role("slider", name="Step")).to_have_count(1)
    expect(player.get_by_role("combobox", name="Speed")).to_have_count(1)
    expect(player.get_by_role("button", name="play")).to_have_count(1)
    expect(player.get_by_title("Drag, or click and use").get_by_role("slider")).to_be_visible()


def test_arrow_keys_reach_the_slider_where_shortcuts_come_first(page):
    """Notebook 7 offers each key to its shortcuts before the element that has the focus."""
    page.evaluate("""() => document.addEventListener(
        'keydown', event => jupyterapp.commands.processKeydownEvent(event), {capture: true, once: true})""")
    slider = page.locator(".bl").first.get_by_role("slider")
    before = float(slider.get_attribute("aria-valuenow"))
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuenow", str(before + 1))


def test_arrow_keys_stay_in_the_player_after_any_click(page):
    player = page.locator(".bl").first
    slider, speed = player.get_by_role("slider"), player.locator("select")
    for control in player.locator(".noUi-base"), player.get_by_title("Next step"):
        before = slider.get_attribute("aria-valuenow")
        control.click()
        expect(slider).not_to_have_attribute("aria-valuenow", before)
        expect(player.locator(".noUi-state-tap")).to_have_count(0)  # the handle has finished gliding
        clicked = float(slider.get_attribute("aria-valuenow"))
        page.keyboard.press("ArrowLeft")
        expect(player.locator(".bl-counts")).to_contain_text(f"Step {clicked - 1:,.0f} of")
    speed.select_option("steady")
    speed.press("ArrowDown")
    expect(speed).to_have_value("fast")
    expect(speed).to_be_focused()


def test_a_screen_reader_hears_a_step_that_stays_and_none_during_play(page):
    player = page.locator(".bl").first
    region, counts = player.locator("[aria-live=polite]"), player.locator(".bl-counts")
    player.get_by_role("slider").press("Home")
    expect(region).to_contain_text("Step 0 of")
    region.evaluate("""region => {
        window.heard = [];
        new MutationObserver(() => heard.push(region.textContent)).observe(region, {childList: true});
    }""")
    page.keyboard.press("ArrowRight")
    expect(region).to_contain_text("Row 0, column 0 is safe: put a queen there.")
    player.locator("select").select_option("steady")
    player.get_by_role("button", name="play").click()
    expect(counts).to_contain_text(re.compile("Step [5-9] of"))
    player.get_by_role("button", name="pause").click()
    expect(region).not_to_contain_text("Step 1 of")
    expect(region).to_contain_text(player.locator(".bl-caption").text_content())
    assert len(page.evaluate("heard")) == 2


def test_a_screen_reader_hears_a_quizs_verdict_and_its_next_step(page):
    cell = page.locator(".jp-CodeCell").nth(3)
    cell.scroll_into_view_if_needed()
    cell.get_by_title("Choose this answer").first.click()
    expect(cell.locator("[aria-live=polite]")).to_contain_text(["Score:", "Step "])


def test_a_click_on_the_track_pauses(page):
    player = page.locator(".bl").first
    player.locator("select").select_option("steady")
    player.get_by_role("button", name="play").click()
    expect(player.get_by_role("button", name="pause")).to_be_visible()
    player.locator(".noUi-base").click(position={"x": 20, "y": 2})
    expect(player.get_by_role("button", name="play")).to_be_visible()


def test_the_buttons_and_the_stack_are_seen_together_on_a_small_screen(page):
    player = page.locator(".bl").first
    page.set_viewport_size({"width": 1024, "height": 768})
    page.wait_for_function("document.querySelector('.bl').clientWidth < 600")
    player.locator(".bl-stack").scroll_into_view_if_needed()
    for part in player.get_by_title("Next step"), player.locator(".bl-stack"):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 1366, "height": 768})


def test_the_picture_fills_a_wide_cell_and_is_sharp_at_rest(page):
    player = page.locator(".bl").first
    page.set_viewport_size({"width": 1920, "height": 1080})
    player.get_by_title("Next step").click()
    expect(player.locator("img").first).to_have_js_property("naturalWidth", 3520)
    width = sum(pane.bounding_box()["width"] for pane in player.locator("img").all())
    assert 1400 < 0.98 * player.bounding_box()["width"] < width < 3520 / 2
    page.set_viewport_size({"width": 1366, "height": 768})


@pytest.mark.parametrize("width", [480, 590, 610, 790])
def test_a_narrow_cell_cuts_nothing_off(page, width):
    player = page.locator(".bl").first
    player.evaluate(f"player => player.style.width = '{width}px'")
    player.get_by_title("Next solution").click()
    assert player.evaluate(CUT_OFF) == []
    assert all(pane.bounding_box()["height"] > 0.68 * 284 for pane in player.locator("img").all())
    player.evaluate("player => player.style.width = ''")


def test_a_player_shown_twice_plays_to_its_end(page):
    cell = page.locator(".jp-CodeCell").nth(2)
    cell.scroll_into_view_if_needed()
    cell.locator("select").first.select_option("fastest")
    cell.get_by_role("button", name="play").first.click()
    expect(cell.locator(".bl-counts")).to_contain_text([re.compile(r"Step (\d+) of \1:")] * 2)
    expect(cell.get_by_role("button", name="play")).to_have_count(2)
