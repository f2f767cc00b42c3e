"""The course's exercises, by name."""

from . import course, week_one

EXERCISES = course.EXERCISES | week_one.EXERCISES
