"""Runs the JavaScript files of this folder in the browser, from an HTML widget."""

from html import escape
from pathlib import Path


def script(name: str, data: str = "") -> str:
    """HTML that runs a file each time it is shown. The file finds `data` in `this.dataset.given`.

    A browser runs no <script> that a widget holds, but it does run a style's `onload`.
    """
    code = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return f'<style data-given="{escape(data)}" onload="{escape(code)}"></style>'


ANNOUNCER = f"<div aria-live=polite aria-atomic=true></div>{script('announce.js')}"
