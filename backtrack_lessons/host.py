"""The one module that knows whether Python is installed, or is running inside a browser."""

import sys

_IN_BROWSER = sys.platform == "emscripten"

CAN_DRAW_PIXELS = not _IN_BROWSER  # A browser has no matplotlib, so its pictures are SVG.
