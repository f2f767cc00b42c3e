"""`player.save("run.html")`, played in Chromium with the network off."""

import io
import os
import random
import re
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from lab import BROWSER, QUIET
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from samples import MAZE_A, fib, pixels

from backtrack_lessons import play, record, trace_maze, trace_queens
from backtrack_lessons.saving import page as pages
from backtrack_lessons.showing.scene import HEIGHT, WIDTH

pytestmark = pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="Chromium is not installed")
EVERY_CAPTION = """slider => Array.from({length: +slider.max + 1}, (_, step) => {
    slider.value = step;
    slider.dispatchEvent(new Event('input'));
    return document.querySelector('.bl-caption').textContent;
})"""
HINT = "pane => getComputedStyle(pane, '::before').content"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)


@pytest.fixture
def saved(browser, tmp_path):
    @contextmanager
    def open_page(player, width=WIDTH + 16, **options):
        """The page must ask for no other file, and raise no error."""
        player.save(tmp_path / "run.html")
        with browser.new_context(
            offline=True, viewport={"width": width, "height": 800}, **options
        ) as context:
            page, requests, errors = context.new_page(), [], []
            page.on("request", lambda request: requests.append(request.url))
            page.on("pageerror", lambda error: errors.append(error))
            page.goto((tmp_path / "run.html").as_uri())
            page.wait_for_selector(".bl-caption")
            yield page
        assert (len(requests), errors) == (1, [])

    return open_page


def words_of(player):
    captions = map(player.scene.caption, range(len(player.trace)))
    return [re.sub("`([^`]+)`", r"\1", caption) for caption in captions]


def on_white(png):
    rgba = pixels(png).astype(float)
    return 255 - (255 - rgba[:, :, :3]) * rgba[:, :, 3:] / 255


def step_of(page):
    return int(page.locator("input[type=range]").input_value())


def test_the_first_solution_of_eight_queens_is_small_and_says_what_the_player_says(saved, tmp_path):
    player = play(trace_queens(8, first=True))
    with saved(player) as page:
        assert page.get_by_role("slider").evaluate(EVERY_CAPTION) == words_of(player)
        expect(page.locator(".bl-stack")).to_contain_text("9 deep")
        expect(page.locator(".bl-source .bl-now")).to_contain_text("save a copy")
        expect(page.locator(".bl-banner")).to_have_count(0)
    assert (tmp_path / "run.html").stat().st_size < 500_000


def test_the_picture_is_the_players(saved):
    player = play(trace_maze(MAZE_A, "URDL"))
    steps = [0, 20, len(player.trace) - 1]
    drawn = [on_white(player.scene.png(step)) for step in steps]
    with saved(player) as page:
        for number, step in enumerate(steps):
            page.get_by_role("slider").fill(str(step))
            shot = Image.open(io.BytesIO(page.locator(".bl-picture").screenshot())).convert("RGB")
            distances = [abs(np.array(shot)[:HEIGHT] - picture).mean() for picture in drawn]
            assert np.argmin(distances) == number
            assert distances[number] < 2


def test_a_step_looks_the_same_however_it_is_reached(saved):
    player = play(trace_queens(4))
    player.slider.value = 5
    with saved(player) as page:
        first = page.locator("main").inner_html()
        for step in random.Random(0).sample(range(len(player.trace)), 10):
            page.get_by_role("slider").fill(str(step))
            page.get_by_role("slider").fill("5")
            assert page.locator("main").inner_html() == first


def test_buttons_and_keys_go_where_the_players_do(saved):
    player = play(trace_queens(4))
    player.slider.value = 7
    with saved(player) as page:
        for move in random.Random(0).choices(list(player.buttons), k=30):
            player.jump(move)
            page.get_by_title(player.buttons[move].tooltip).click(force=True)
            assert step_of(page) == player.index
        page.get_by_role("slider").fill("50")
        for key, step in ("ArrowRight", 51), ("PageDown", 52), ("ArrowLeft", 51), ("PageUp", 50):
            page.keyboard.press(key)
            assert step_of(page) == step
        page.get_by_label("Speed").press("PageDown")
        assert (step_of(page), page.get_by_label("Speed").input_value()) == (51, "500")


def test_a_screen_reader_hears_each_step_that_stays_and_none_during_play(saved):
    player = play(record(fib, 5))
    words = words_of(player)
    with saved(player) as page:
        page.clock.install()
        page.clock.pause_at(4_000_000_000)
        region = page.locator("[aria-live=polite]").element_handle()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowRight")
        assert region.text_content() == ""
        page.clock.run_for(300)
        heard = f"Step 2 of {len(words) - 1}. {words[2]}"
        assert region.text_content() == heard
        page.get_by_role("button", name="play").click()
        page.clock.run_for(1_400)
        assert region.text_content() == heard
        page.get_by_role("button", name="pause").click()
        page.clock.run_for(300)
        assert region.text_content().endswith(words[5])


def test_play_runs_to_the_end_and_pause_holds(saved):
    player = play(record(fib, 4))
    with saved(player) as page:
        expect(page.locator(".bl-moves button")).to_have_text(
            ["◂ step", "step ▸", "return ▸", "end of call ▸"]
        )
        page.clock.install()
        page.clock.pause_at(4_000_000_000)
        page.get_by_role("button", name="play").click()
        page.clock.run_for(1_100)
        page.get_by_role("button", name="pause").click()
        page.clock.run_for(5_000)
        assert step_of(page) == 3
        for move in page.get_by_title("Previous step").click, lambda: page.keyboard.press("ArrowLeft"):
            page.get_by_role("button", name="play").click()
            move()
            page.clock.run_for(5_000)
            assert step_of(page) == 3
        page.get_by_role("button", name="play").click()
        page.clock.run_for(60_000)
        assert step_of(page) == len(player.trace) - 1
        expect(page.get_by_role("button", name="play")).to_be_visible()


def test_students_text_stays_text(saved):
    words = "</script></title><b id=x>$run 汉"

    def shout(words):
        print(words)
        raise ValueError(words)

    player = play(record(shout, words))
    with saved(player) as page:
        assert page.get_by_role("slider").evaluate(EVERY_CAPTION) == words_of(player)
        for part in ".bl-banner", ".bl-printed":
            expect(page.locator(part)).to_contain_text(words)
        assert "</title>" in page.title()
        expect(page.locator("#x")).to_have_count(0)


def test_a_long_run_keeps_its_first_part_and_says_so(saved, monkeypatch):
    monkeypatch.setattr(pages, "MOST_STEPS", 20)
    player = play(trace_queens(4))
    player.slider.value = 90
    with saved(player) as page:
        expect(page.locator(".bl-banner")).to_contain_text("steps 0 to 19")
        expect(page.get_by_role("slider")).to_have_attribute("max", "19")
        assert step_of(page) == 19
        page.get_by_role("slider").press("Home")
        expect(page.locator(".bl-moves button")).to_have_text(
            ["◂ step", "step ▸", "backtrack ▸", "end of call ▸"]
        )
        expect(page.get_by_title("End of this call")).to_be_disabled()
        page.get_by_title("End of this call").click(force=True)
        assert step_of(page) == 0
    monkeypatch.setattr(pages, "MOST_PIECES", 1)
    with saved(player) as page:
        expect(page.locator(".bl-banner")).to_contain_text("steps 0 to 0")


def test_a_phone_in_the_dark(saved):
    with saved(play(trace_queens(4)), 360, color_scheme="dark", is_mobile=True, has_touch=True) as page:
        page.get_by_title("Next solution").tap()
        expect(page.locator(".bl-caption")).to_contain_text("[1, 3, 0, 2]")
        parts = page.locator("button, input, .bl-picture > *, .bl-caption").all()
        boxes = [part.bounding_box() for part in parts]
        assert all(0 <= box["x"] < box["x"] + box["width"] <= 360 for box in boxes)
        page.locator(".bl-stack").scroll_into_view_if_needed()
        expect(page.get_by_title("Next step")).to_be_in_viewport(ratio=1)
        brightness = np.array(Image.open(io.BytesIO(page.locator(".bl-caption").screenshot())).convert("L"))
        assert np.median(brightness) < 60 and brightness.max() > 200


def test_the_newest_printed_line_is_in_view_and_the_oldest_within_reach(saved):
    def count(n):
        for number in range(n):
            print(f"line {number}.")

    player = play(record(count, 40))
    player.slider.value = player.slider.max
    with saved(player) as page:
        first, last = (page.locator(".bl-printed").get_by_text(f"line {number}.") for number in (0, 39))
        expect(last).to_be_in_viewport(ratio=0.9)
        expect(first).not_to_be_in_viewport()
        last.hover()
        page.mouse.wheel(0, -2000)
        expect(first).to_be_in_viewport()


def test_seven_printed_lines_are_all_in_view(saved):
    def count():
        print(*range(7), sep="\n")

    player = play(record(count))
    player.slider.value = player.slider.max
    with saved(player) as page:
        assert page.locator(".bl-printed").evaluate("pane => pane.scrollHeight <= pane.clientHeight")


def test_a_long_caption_shows_its_code_and_moves_nothing(saved):
    player = play(trace_queens(4))
    long = "place(4, [1, 3], found) returns False, because `len(queens) < n and not <b>` is true. "
    long += "Back in place(4, [1], found), which tries the next one."
    player.scene.caption = lambda index: long if index == 1 else "Short."
    with saved(player) as page:
        for width in 360, 520, 620, 720, 890, 1400:
            page.set_viewport_size({"width": width, "height": 800})
            heights = set()
            for step in "0", "1":
                page.get_by_role("slider").fill(step)
                heights.add(page.locator(".bl-words").bounding_box()["height"])
            assert len(heights) == 1, width
        expect(page.locator(".bl-caption code")).to_have_text("len(queens) < n and not <b>")


def test_a_step_keeps_the_scrolling_of_the_source_and_the_stack(saved):
    player = play(trace_queens(6, first=True))
    player.slider.value = player.slider.max - 2
    with saved(player, 360) as page:
        panes = page.locator(".bl-source, .bl-stack section:first-child")
        page.add_style_tag(content=".bl-stack { height: 100px }")
        panes.evaluate_all("panes => panes.forEach(pane => pane.scrollTo(9, 9))")
        page.keyboard.press("ArrowLeft")
        assert panes.evaluate_all("panes => panes.map(pane => pane.scrollLeft + pane.scrollTop)") == [9, 9]


def test_a_wide_tree_stays_legible_on_a_phone_and_follows_the_current_call(saved):
    player = play(record(fib, 5))
    with saved(player, 360) as page:
        assert page.locator("svg").bounding_box()["width"] > 0.8 * player.scene.panes[0].width > 360
        for _ in player.trace:
            expect(page.locator(".bl-focus")).to_be_in_viewport(ratio=0.9)
            page.keyboard.press("ArrowRight")
        assert "Scroll sideways" in page.locator(".bl-wide").evaluate(HINT)
        page.set_viewport_size({"width": 1000, "height": 800})
        assert page.locator(".bl-wide").evaluate(HINT) == "none"


def test_the_widest_maze_fits_a_phone_with_its_goal_in_sight(saved):
    with saved(play(trace_maze("S..#...\n.#.#.#.\n...#.#G")), 360) as page:
        expect(page.locator("svg").first.get_by_text("G", exact=True)).to_be_in_viewport(ratio=1)


def test_a_step_into_a_longer_function_keeps_the_pages_height(saved):
    def longer(n):
        n += 1
        n += 2
        n += 3
        return n

    def short(n):
        return longer(short(n - 1)) if n else 0

    player = play(record(short, 2))
    with saved(player, 360) as page:
        heights, line_counts = set(), set()
        for _ in player.trace:
            heights.add(page.locator("body").bounding_box()["height"])
            line_counts.add(page.locator(".bl-source > div").count())
            page.keyboard.press("ArrowRight")
        assert line_counts == {2, 5}
        assert max(heights) - min(heights) < 1


def test_the_documented_frame_fits_the_page_when_pasted_twice(browser, tmp_path):
    guide = (Path(__file__).parents[2] / "docs/website.md").read_text(encoding="utf-8")
    snippet = guide.partition("```html")[2].partition("```")[0]
    (tmp_path / "course.html").write_text(snippet + snippet.replace("run.html", "queens.html"))
    play(record(fib, 3)).save(tmp_path / "run.html")
    play(trace_queens(4)).save(tmp_path / "queens.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "course.html").as_uri())
        _, first, second = page.frames
        for width in 360, 700, 1400:
            page.set_viewport_size({"width": width, "height": 2400})
            for frame in first, second:
                frame.wait_for_selector(".bl-caption")
                frame.wait_for_function(
                    f"innerWidth == {width - 16} && innerHeight == document.body.offsetHeight"
                )


def test_without_javascript_the_page_says_what_to_press(browser, tmp_path):
    play(record(fib, 1)).save(tmp_path / "run.html")
    with browser.new_page(java_script_enabled=False) as page:
        page.goto((tmp_path / "run.html").as_uri())
        expect(page.locator("b")).to_have_text("Trust HTML")
        expect(page.get_by_role("slider")).to_be_hidden()


def test_a_failed_save_leaves_the_old_page(tmp_path, monkeypatch):
    player = play(record(fib, 3))
    (tmp_path / "run.html").write_text("the old page")
    monkeypatch.setattr(player.scene, "caption", lambda index: 1 / (2 - index) and "")
    with pytest.raises(ZeroDivisionError):
        player.save(tmp_path / "run.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the old page"]
