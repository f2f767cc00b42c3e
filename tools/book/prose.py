"""Mends the HTML that a lesson's markdown becomes: its labels, its tasks and its links."""

import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from .cells import TO_TRY_IT
from .lesson import Lesson

KEPT_BACK = "solutions"  # the folder of worked answers, which no page links to
PARTS_OF_A_TASK = ("ol", "ul", "pre", "table", "div")  # which may follow its first paragraph


def mend_prose(page: BeautifulSoup) -> None:
    """Mark goals and predictions for the style sheet, and unescape the pipes in a table's code."""
    for paragraph in page.select(".prose > p"):
        label = paragraph.select_one(":scope > strong:first-child")
        if label and label.text.startswith(("Goals", "Predict")):
            paragraph["class"] = "goals" if label.text.startswith("Goals") else "predict"
    for code in page.select(".prose td code"):
        code.string = code.text.replace("\\|", "|")


def say_how_to_try(page: BeautifulSoup, link: str) -> None:
    """Follow each task that changes code with "To try it" and a link, once."""
    for prose in page.select(".prose"):
        tasks = [block for block in prose.select(":scope > :is(p, ol, ul)") if _changes_code(block)]
        for end in map(_end_of_task, tasks):
            if not _is_how_to_try(end.find_next_sibling()):
                end.insert_after(BeautifulSoup(f'<p class="aside">{TO_TRY_IT}, {link}.</p>', "html.parser"))
        note_for_its_tag = prose.find_next_sibling()
        if tasks and note_for_its_tag and _is_how_to_try(note_for_its_tag):
            note_for_its_tag.decompose()


def _changes_code(block: Tag) -> bool:
    is_modify = any(re.match("Modify", label.text) for label in block.select("strong"))
    return is_modify or "new cell" in block.text


def _end_of_task(block: Tag) -> Tag:
    """The last part of a task: for "**Modify.**" above a numbered list, the list."""
    following = block.find_next_sibling()
    if following and following.name in PARTS_OF_A_TASK:
        return _end_of_task(following)
    return block


def _is_how_to_try(tag: Tag | None) -> bool:
    return tag is not None and "aside" in tag.get_attribute_list("class") and tag.text.startswith(TO_TRY_IT)


def mend_links(page: BeautifulSoup, folder: Path, lessons: list[Lesson], site: Path) -> None:
    """Point links to lessons at their pages, and publish other files from their folder. The rest go."""
    addresses = {lesson.path: lesson.address for lesson in lessons}
    for tag in page.select(".prose a[href], .prose img[src]"):
        attribute = "href" if tag.name == "a" else "src"
        address = urlsplit(str(tag[attribute]))
        is_a_file = address.path and not address.scheme and not address.netloc
        if not is_a_file:
            continue
        target = (folder / unquote(address.path)).resolve()
        if target in addresses:
            tag[attribute] = address._replace(path=addresses[target]).geturl()
        elif _may_publish(target, folder):
            copy = site / target.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(target, copy)
        else:
            tag.unwrap()


def _may_publish(file: Path, folder: Path) -> bool:
    may_hold_answers = file.suffix.lower() in (".py", ".ipynb") or folder / KEPT_BACK in file.parents
    return file.is_file() and file.is_relative_to(folder) and not may_hold_answers
