"""Referees a filmed ludo game. Nobody is there to ask, so each question gets its likeliest answer."""

import logging
import queue
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain

from companion.boards.layouts import KnownBoard
from companion.files import Unusable
from companion.files.film import Film, Frame
from companion.files.matchfile import begin
from companion.links.stills import still_of
from companion.observations.camera import Still
from companion.referee.calls import Referee
from companion.referee.ludo import LudoReferee, corners_of
from companion.rules import BOARDS, Line, Match
from companion.rules.board import SEATS
from vision.watcher import FRAME_GAP, Watcher

_logger = logging.getLogger(__name__)

_FRAMES_AHEAD = 8
_QUESTIONS_IN_A_ROW = 8
# Seconds. Searching is slow, so a film that begins with no board is only glanced at until one appears.
_PATIENCE, _GLANCE, _GLANCE_EVERY = 20, 1.5, 10


def track(
    film: Film,
    boards: Sequence[KnownBoard],
    colours: Sequence[str],
    rules: str | None,
    progress: Callable[[float], None],
) -> Match:
    """The match with only the lines that count. `progress` hears how far the film has been followed."""
    with closing(_decoded_ahead(film)) as frames:
        stills = _stills(frames, boards)
        if not (opening := _until_hands_leave(stills)):
            sought = f"the board {boards[0].name} was not" if len(boards) == 1 else "no known ludo board was"
            raise Unusable(f"{sought} found in the film; `companion teach --help` tells how to add one", film.path)
        board = next(known for known in boards if known.name == opening[-1].board)
        match, referee = begin(_header(opening[-1], board, colours, rules)), LudoReferee()
        for still in chain(opening, stills):
            match = follow(match, referee, still)
            progress(still.t)
    return Match.replay(match.header, [step.line for step in match.history])


def follow(match: Match, referee: Referee[Still], still: Still) -> Match:
    decision = referee.observe(match, still)
    match = _with_lines(match, decision.lines, {"t": still.t})
    for _ in range(_QUESTIONS_IN_A_ROW):
        if not (decision.call and decision.call.kind == "question"):
            break
        decision = referee.answer(match, 0)
        match = _with_lines(match, decision.lines, {"t": still.t, "unsure": True})
    return match


def _with_lines(match: Match, lines: Iterable[Line], stamp: Line) -> Match:
    for line in lines:
        # The line comes first for the order of its fields, and last so that its own source stands.
        match = match.record({**line, **stamp, "source": "camera", **line})
        if match.refusal:
            raise ValueError(f"the referee's line {line} breaks rule {match.refusal.rule}")
    return match


def _header(still: Still, known: KnownBoard, colours: Sequence[str], rules: str | None) -> Line:
    corners = corners_of(still, colours)
    for colour, corner in zip(colours, corners, strict=True):
        if still.pawns[corner].sum() < 1:
            _logger.warning("No %s pawn is in sight as the film begins; check --players.", colour)
    players = [
        {"name": colour.capitalize(), "colour": colour, "seat": (corner - corners[0]) % SEATS}
        for colour, corner in zip(colours, corners, strict=True)
    ]
    header = {"game": "ludo", "rules": rules, "board": known.name, "players": players}
    return header if known.name in BOARDS else {**header, "geometry": known.board.geometry()}


def _until_hands_leave(stills: Iterator[Still]) -> list[Still]:
    """Who sits where is read from the last of these."""
    opening = []
    for still in stills:
        opening.append(still)
        if not still.hands or still.t > opening[0].t + _PATIENCE:
            break
    return opening


def _stills(frames: Iterable[Frame], boards: Sequence[KnownBoard]) -> Iterator[Still]:
    watcher = Watcher([known.layout for known in boards])
    for t, pixels in frames:
        if watcher.placement is None and t > _PATIENCE and t % _GLANCE_EVERY > _GLANCE:
            continue
        if (look := watcher.see(t, pixels)) and watcher.placement:
            yield still_of(look, watcher.placement.layout.name)


def _decoded_ahead(film: Film) -> Generator[Frame, None, None]:
    """Decodes on a second thread, while this one looks."""
    ready: queue.Queue[Frame | Exception | None] = queue.Queue(_FRAMES_AHEAD)
    unwanted = threading.Event()

    def decode() -> None:
        try:
            for frame in film.frames(FRAME_GAP):
                ready.put(frame)
                if unwanted.is_set():
                    return
        except Exception as error:
            ready.put(error)
        else:
            ready.put(None)

    decoder = threading.Thread(target=decode, name="decoder")
    decoder.start()
    try:
        while (item := ready.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield item
    finally:
        unwanted.set()
        while not ready.empty():
            ready.get()
        decoder.join()
