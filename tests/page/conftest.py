import os

import pytest

from tests.browser import TELEVISION
from tests.page.scenes import begin, caught_up
from tests.support import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    running = Server(["serve"], folder / "output.txt", env=os.environ | {"COMPANION_DATA": str(folder)}).start()
    yield running
    running.kill()
    running.http.close()


@pytest.fixture
def server(request):
    """Most tests start a match of their own on one server. A test that needs an empty log asks for `serve` too."""
    if "serve" in request.fixturenames:
        return request.getfixturevalue("serve")()
    running = request.getfixturevalue("shared_server")
    for piece in running.http.get("/api/collection").json():
        running.http.delete(f"/api/collection/{piece['id']}").raise_for_status()
    for kind, saved in running.http.get("/api/decks").json().items():
        for one in saved:
            running.http.delete(f"/api/decks/{kind}", params={"name": one["name"]}).raise_for_status()
    return running


@pytest.fixture
def playing(server, open_page):
    """`playing(header, *lines)` is a page that shows that match."""

    def playing(header, *lines, size=TELEVISION, **options):
        begin(server, header, *lines)
        page = open_page(server.url, size, **options)
        caught_up(page, server)
        return page

    return playing
