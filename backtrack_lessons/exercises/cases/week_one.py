"""The exercises of lessons 1a to 1d."""

from ..exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
