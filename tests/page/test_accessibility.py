import pytest

from tests.browser import PHONE, TELEVISION, check_screen
from tests.page.scenes import ludo
from tests.page.tour import LEGS


@pytest.mark.parametrize("size", [PHONE, TELEVISION], ids=["phone", "television"])
def test_every_screen_can_be_read_and_touched(size, serve, open_page):
    server = serve()
    page = open_page(server.url, size)
    for leg in LEGS:
        for screen in leg(page, server):
            print(screen)
            check_screen(page)


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("document.querySelector('.rule').style.scale = '0.8'", "under 44 px"),
        ("document.querySelector('h1').style.color = '#999'", "color-contrast"),
        ("document.querySelector('h2').style.fontSize = '11px'", "under 12 px"),
        ("document.querySelector('.named').style.width = '8px'", "cut"),
        ("document.querySelector('.stage').style.width = '500px'", "sideways"),
    ],
)
def test_the_check_finds_a_planted_fault(fault, complaint, playing):
    page = playing(ludo(), size=PHONE)
    page.evaluate(fault)
    with pytest.raises(AssertionError, match=complaint):
        check_screen(page)
