"""A finished picture, as a PNG or an SVG."""

from base64 import b64encode
from typing import NamedTuple

PNG, SVG = "image/png", "image/svg+xml"


class Picture(NamedTuple):
    """The bytes of a picture's file, and their MIME type."""

    kind: str
    data: bytes

    def as_output(self) -> dict[str, bytes | str]:
        """The picture as one form of a cell's output. A notebook keeps an SVG as text."""
        return {self.kind: self.data.decode() if self.kind == SVG else self.data}

    def as_url(self) -> bytes:
        """An address that holds the picture itself."""
        return b"data:%b;base64,%b" % (self.kind.encode(), b64encode(self.data))
