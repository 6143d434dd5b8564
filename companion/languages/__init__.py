"""Every sentence that the table reads or hears. A language is one JSON file here.

A message is a text with `{name}` holes, or an object of plural forms (`one`, `few`, `many`, `other`) chosen by `count`.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def _messages(language: str) -> dict[str, Any]:
    return dict(json.loads((FOLDER / f"{language}.json").read_text(encoding="utf-8")))


def catalogue() -> dict[str, str]:
    """Each language's name in that language, by its code."""
    return {file.stem: _messages(file.stem)["language"] for file in sorted(FOLDER.glob("*.json"))}


def say(code: str, params: Mapping[str, Any], language: str = "en") -> str:
    """The sentence for a code. A hole is filled by the message `hole.value` if there is one, as for colours."""
    messages = _messages(language)
    message = messages[code]
    if isinstance(message, dict):
        message = message["one" if params["count"] == 1 else "other"]
    return re.sub(
        r"\{(\w+)\}", lambda hole: str(messages.get(f"{hole[1]}.{params[hole[1]]}", params[hole[1]])), message
    )
