"""A ZIP file for a bug report. docs/recording.md lists what it holds."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from importlib.metadata import version

from companion.files.jsonl import dump
from companion.table.recorder import recording_of
from companion.table.recording import json_line
from companion.table.table import Table

_MARGIN = 5
"""Seconds before and after a stretch that a report also holds."""

Stretch = tuple[float, float]
"""From and to, on the camera's clock."""


def report(table: Table, stretch: Stretch | None, *, with_pictures: bool) -> bytes:
    """About the match on show. With no stretch it is about the standing call, and has all the pictures there are."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, parts in (*_match_files(table, stretch), *(_camera_files(table, stretch) if with_pictures else ())):
            with archive.open(name, "w") as file:
                file.writelines(parts)
    return packed.getvalue()


def _match_files(table: Table, stretch: Stretch | None) -> Iterator[tuple[str, Iterable[bytes]]]:
    news, (start, end) = table.news, stretch or (None, None)
    call = asdict(news.call) if news.call and stretch in (None, news.call.evidence) else None
    about = {"format": 1, "version": version("table-companion"), "start": start, "end": end, "call": call}
    yield "report.json", [f"{dump(about)}\n".encode()]
    if match := news.match:
        yield "match.jsonl", (f"{dump(line)}\n".encode() for line in (match.header, *match.lines))
        yield "recording.jsonl", recording_of(table.folder, match)


def _camera_files(table: Table, stretch: Stretch | None) -> Iterator[tuple[str, Iterable[bytes]]]:
    from companion.links.camera.pictures import RecentPictures  # OpenCV is slow to load

    start, end = (stretch[0] - _MARGIN, stretch[1] + _MARGIN) if stretch else (0, float("inf"))
    recent = table.links.kept(RecentPictures)
    yield "observations.jsonl", (json_line(seen) for seen in recent.observations(start, end))
    for picture in recent.between(start, end):
        yield f"pictures/{picture.t:010.3f}.jpg", [picture.jpeg]
