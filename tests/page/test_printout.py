import numpy as np
import pypdfium2
import pytest

from companion.printout import PAINTS, Paper, Shape, board_pdf
from companion.rules import catalogue
from companion.rules.board import BOARDS

MILLIMETRES = {"a4": (210, 297), "letter": (216, 279)}
PIXELS_PER_MM = 4


def printed(pdf):
    (sheet,) = pypdfium2.PdfDocument(pdf)
    return np.array(sheet.render(scale=PIXELS_PER_MM * 25.4 / 72, rev_byteorder=True).to_numpy()[..., :3])


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("shape", Shape)
def test_every_cell_is_printed_where_the_board_has_it(shape, paper):
    picture, board = printed(board_pdf(shape, paper)), BOARDS[shape]
    height, width = picture.shape[:2]
    assert (width / PIXELS_PER_MM, height / PIXELS_PER_MM) == pytest.approx(MILLIMETRES[paper], abs=1)

    inked = np.flatnonzero((picture < 128).any(axis=(0, 2)))
    assert 6 < inked[0] / PIXELS_PER_MM < 12
    reach = max(board.turned(point, seat)[0] for point in board.track + board.yard for seat in range(board.seats))
    cell = (inked[-1] - inked[0]) / (2 * reach + 0.93)
    assert cell / PIXELS_PER_MM > 13, "too small for a pawn"

    def colour_at(point):
        beside_the_arrow = 0.22
        x, y = (
            round(size / 2 + cell * (at + beside_the_arrow)) for size, at in zip((width, height), point, strict=True)
        )
        return f"#{picture[y, x].tobytes().hex()}"

    for seat in range(board.seats):
        assert {colour_at(board.turned(point, seat)) for point in (board.track[0], *board.goal, *board.yard)} == {
            PAINTS[catalogue()["ludo"]["colours"][seat]]
        }
        assert {colour_at(board.turned(point, seat)) for point in board.track[1:]} == {"#ffffff"}


def test_the_command_and_the_route_give_the_same_sheet(cli, serve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("print", "ring40", "--paper", "Letter").code == 0
    answer = serve().http.get("/api/print/ring40.pdf?paper=letter")
    assert answer.headers["content-type"] == "application/pdf"
    assert answer.content == (tmp_path / "ring40-letter.pdf").read_bytes() == board_pdf(Shape.RING, Paper.LETTER)


def test_a_file_that_cannot_be_written_is_named(cli, tmp_path):
    finished = cli("print", "--output", tmp_path / "nowhere" / "board.pdf")
    assert finished.code == 2
    assert "board.pdf: no such file" in finished.err
