"""The charts of lessons 3 and 5. Keep this file beside the lessons.

They are drawn with the course's own pen, which works in a browser too, where there is no matplotlib.
"""

from math import ceil, floor, log10

from backtrack_lessons import Sheet
from backtrack_lessons.drawing import palette

HEIGHT = 300
TOP, BOTTOM = 50, 245  # of the bars and the lines
LINE_COLOURS = [palette.ACTIVE, palette.FAILED, palette.SOLVED]


def draw_axis_names(pen, width, across, up):
    pen.text((10, 16), up, 14, palette.ON_PAGE, align=0)
    pen.text((width / 2, HEIGHT - 14), across, 14, palette.ON_PAGE)


def bar_chart(heights, across, up):
    """A bar for each entry of a dictionary, from the lowest to the highest. The texts name the axes."""
    room = 35  # for one bar, with a name of four letters
    width = room * len(heights) + 20
    scale = (BOTTOM - TOP) / max(1, *heights.values())

    def draw(pen):
        draw_axis_names(pen, width, across, up)
        for place, name in enumerate(sorted(heights, key=heights.get)):
            x = 10 + (place + 0.5) * room
            height = heights[name] * scale
            pen.box((x, BOTTOM - height / 2), room - 8, height, palette.ACTIVE)
            pen.text((x, BOTTOM - height - 10), f"{heights[name]:,}", 11, palette.ON_PAGE)
            pen.text((x, BOTTOM + 14), name, 10, palette.ON_PAGE)
        pen.line([(10, BOTTOM), (width - 10, BOTTOM)], palette.LABEL)

    return Sheet(width, HEIGHT, draw, f"Chart of {up} against {across}")


def growth_chart(sizes, lines, across, up):
    """A line for each entry of `lines`, which holds a number for each size. Each step up is ten times."""
    width, left, right = 620, 70, 510
    # A time of 0 was too short for the clock. It has no place on such a scale, so it is left out.
    powers = [log10(value) for values in lines.values() for value in values if value > 0]
    lowest = floor(min(powers, default=0))
    highest = max(lowest + 1, ceil(max(powers, default=0)))

    def x_of(size):
        return left + (right - left) * (sizes.index(size) + 0.5) / len(sizes)

    def y_of(value):
        return BOTTOM - (BOTTOM - TOP) * (log10(value) - lowest) / (highest - lowest)

    def draw(pen):
        draw_axis_names(pen, width, across, up)
        for power in range(lowest, highest + 1):
            y = y_of(10**power)
            pen.line([(left, y), (right, y)], palette.FAINT, dashed=True)
            pen.text((left - 8, y), f"{10**power:g}", 12, palette.ON_PAGE, align=1)
        for size in sizes:
            pen.text((x_of(size), BOTTOM + 16), str(size), 12, palette.ON_PAGE)
        for number, (name, values) in enumerate(lines.items()):
            colour = LINE_COLOURS[number % len(LINE_COLOURS)]
            points = [(x_of(size), y_of(value)) for size, value in zip(sizes, values) if value > 0]
            pen.line(points, colour, 2)
            pen.disc(points, 9, colour)
            pen.disc((right + 20, TOP + 22 * number), 9, colour)
            pen.text((right + 30, TOP + 22 * number), name, 14, colour, align=0)

    return Sheet(width, HEIGHT, draw, f"Chart of {up} against {across}")
