"""The true-scale template, as a PDF that fits A4 and Letter alike. Sheets join along the edges of slots."""

from io import BytesIO

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from firmware.config import SLOT_SIZE, Config
from tools.hardware.tables import bridged, is_plug_in, route

PAGE = (210, 279)
ROOM = (185, 200)
"""How much of a page the slots may take, in millimetres."""
CARD = (60, 90)
"""The largest card that was simulated."""


def _span(config: Config, slots: list[int], axis: int) -> tuple[float, float]:
    centres = [config.places[slot][axis] for slot in slots]
    return min(centres) - SLOT_SIZE[axis] / 2, max(centres) + SLOT_SIZE[axis] / 2


def sheets(config: Config) -> list[list[int]]:
    """The slots of each page."""

    def fits(slots: list[int]) -> bool:
        return all((span := _span(config, slots, axis))[1] - span[0] <= ROOM[axis] for axis in (0, 1))

    pages: list[list[int]] = []
    for slot in range(len(config.places)):
        if (page := next((page for page in pages if fits([*page, slot])), None)) is None:
            pages.append(page := [])
        page.append(slot)
    return pages


def _slot(canvas: Canvas, config: Config, slot: int) -> None:
    """Drawn round the origin. The mat's y runs down the page, as on the screen."""
    (width, height), small = SLOT_SIZE, config.sensor.analogue
    canvas.rect(-width / 2, -height / 2, width, height)
    canvas.setDash(1, 1.5)
    canvas.roundRect(-CARD[0] / 2, -CARD[1] / 2, *CARD, radius=3)
    canvas.setDash()
    canvas.setFont("Helvetica-Bold", 3.2)
    canvas.drawString(-CARD[0] / 2 + 2, -CARD[1] / 2 + 2, f"Slot {slot}")
    canvas.drawRightString(CARD[0] / 2 - 2, -CARD[1] / 2 + 2, f"Place {slot + 1}")
    for index, (x, y) in enumerate(config.sensor.offsets):
        sensor = slot * len(config.sensor.offsets) + index
        canvas.circle(x, -y, 1.5)
        canvas.lines([(x - 3, -y, x + 3, -y), (x, -y - 3, x, -y + 3)])
        canvas.setFont("Helvetica-Bold", 2.8 if small else 3.4)
        canvas.drawCentredString(x, -y + 4, config.label(sensor))
        if not small:
            multiplexer, channel, pins = route(config, sensor)
            canvas.setFont("Helvetica", 2.2)
            canvas.drawCentredString(
                x, -y - 5.5, f"{multiplexer:#x}, {'socket' if is_plug_in(config) else 'channel'} {channel}"
            )
            canvas.drawCentredString(x, -y - 8, bridged(pins))


def _ruler(canvas: Canvas, x: float, y: float) -> None:
    canvas.lines([(x, y, x + 100, y), *((x + mark, y, x + mark, y + 2.5) for mark in range(0, 101, 10))])
    canvas.setFont("Helvetica", 3.2)
    canvas.drawString(x + 104, y, "must measure 100 mm")


def template(config: Config) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, pagesize=(PAGE[0] * mm, PAGE[1] * mm), invariant=True, pageCompression=0)
    canvas.setTitle("Bakugan mat template")
    pages = sheets(config)
    for number, slots in enumerate(pages, 1):
        canvas.scale(mm, mm)
        canvas.setLineWidth(0.2)
        canvas.setFont("Helvetica-Bold", 5)
        canvas.drawString(20, 258, f"Bakugan mat, {config.sensor.name.upper()}: sheet {number} of {len(pages)}")
        canvas.setFont("Helvetica", 3.2)
        canvas.drawString(
            20, 251, "Print at actual size. Seen from above; the players sit beyond the top and the bottom."
        )
        canvas.drawString(20, 246, "Solid: a slot. Dashed: a card. Cross: the middle of a chip, not of its board.")
        centres = "   ".join(f"{slot}: ({x}, {y})" for slot in slots for x, y in [config.places[slot]])
        canvas.drawString(20, 29, f"Slot centres, in mm right and down from the mat's middle:   {centres}")
        _ruler(canvas, 20, 18)
        middle = [sum(_span(config, slots, axis)) / 2 for axis in (0, 1)]
        for slot in slots:
            x, y = config.places[slot]
            canvas.saveState()
            canvas.translate(PAGE[0] / 2 + x - middle[0], PAGE[1] / 2 - y + middle[1])
            _slot(canvas, config, slot)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()
