"""What a browser that is turned away gets to read. It cannot fetch the page's own files, so this needs none."""

import re
from html import escape

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from companion.languages import catalogue, say
from companion.web.errors import Rejected

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Table Companion</title>
<main><h1>Table Companion</h1><h2>{sentence}</h2></main>
</html>
"""


def wants_page(connection: HTTPConnection) -> bool:
    return connection.scope["path"] == "/" or "text/html" in connection.headers.get("accept", "")


def notice(connection: HTTPConnection, refusal: Rejected) -> Response:
    wishes = re.findall(r"(?:^|,)\s*([a-z]+)", connection.headers.get("accept-language", "").lower())
    language = next((wish for wish in wishes if wish in catalogue()), "en")
    sentence = escape(say(refusal.code, refusal.params, language), quote=False)
    return HTMLResponse(_PAGE.format(language=language, sentence=sentence), refusal.status)
