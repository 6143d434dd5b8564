"""A finger and a mouse on the page."""

import time

from companion.rules.board import BOARDS

HOLD = 0.5  # seconds
REST = 0.3
"""A finger that rests before it leaves flings nothing."""


def cell(page, seat, step):
    """Where a cell of cross40 is in the window."""
    find = """([x, y]) => new DOMPoint(100 * x, 100 * y)
        .matrixTransform(document.querySelector(".stage svg").getScreenCTM()).toJSON()"""
    point = page.evaluate(find, list(BOARDS["cross40"].point(seat, step)))
    return point["x"], point["y"]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def drag_pawn(page, seat, start, end):
    drag(page, cell(page, seat, start), cell(page, seat, end))


def swipe(page, start, end, hold=0):
    """A real touch, which may scroll. The events carry their times, so a busy machine cannot blur them."""
    screen, began = page.context.new_cdp_session(page), time.time() - hold - REST

    def touch(kind, after, *points):
        places = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places, "timestamp": began + after})

    touch("touchStart", 0, start)
    for share in (0.5, 1):
        touch("touchMove", hold + 0.04 * share, [a + share * (b - a) for a, b in zip(start, end, strict=True)])
    touch("touchEnd", hold + REST)
    screen.detach()


def hold_and_drag(page, start, end):
    swipe(page, start, end, HOLD)
