"""A sheet that is a matplotlib figure too."""

import io
from pathlib import Path

from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import FigureCanvasPdf
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from ..drawing.matplotlib_pen import MatplotlibPen
from ..drawing.pdf_pen import PdfPen
from ..drawing.pen import Drawing
from ..drawing.picture import PNG
from ..drawing.raster import small_png
from .sheet import Sheet

PIXELS_PER_INCH = 100
SHARP = 2 * PIXELS_PER_INCH  # for files, and for a screen with small pixels


class _WholeDrawing(Artist):
    """The one artist of a sheet. It hands the renderer to a pen."""

    def __init__(self, sheet: "FigureSheet") -> None:
        super().__init__()
        self.sheet = sheet

    def draw(self, renderer: RendererBase) -> None:
        page = self.sheet.bbox
        is_pdf = isinstance(self.sheet.canvas, FigureCanvasPdf)
        pen = PdfPen if is_pdf else MatplotlibPen
        self.sheet.drawing(pen(renderer, page.x0, page.y1, page.width / self.sheet.area.width))

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        return self.sheet.bbox.frozen()


class FigureSheet(Sheet, Figure):
    """It shows in a notebook without pyplot."""

    def __init__(self, width: float, height: float, draw: Drawing, title: str, zoom: float = 1) -> None:
        Sheet.__init__(self, width, height, draw, title)
        inches = round(zoom * width) / PIXELS_PER_INCH, round(zoom * height) / PIXELS_PER_INCH
        Figure.__init__(self, figsize=inches, dpi=PIXELS_PER_INCH, facecolor="white")
        self.add_artist(_WholeDrawing(self))

    def _write(self, path: Path) -> None:
        self.savefig(path, dpi=SHARP)

    def _repr_png_(self) -> bytes:
        """In 256 colours, which keeps a saved notebook small."""
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=SHARP)
        page = Image.open(file).convert("RGB")
        shown = page.crop((0, 0, page.width, round(page.height * self.on_screen.height / self.area.height)))
        return small_png(shown.quantize(method=Image.Quantize.MAXCOVERAGE)).data

    def _ipython_display_(self) -> None:
        # Once pyplot is in use, IPython would take this for an empty figure and show nothing.
        half_size = {PNG: {"width": round(self.bbox.width)}}
        display({PNG: self._repr_png_(), "text/plain": repr(self)}, metadata=half_size, raw=True)
