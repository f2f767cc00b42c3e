"""Old home of two names."""

from .panels import panels as panels
from .sheet import Sheet as Sheet
