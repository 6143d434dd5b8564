"""Referees a filmed game. Nobody is there to ask, so each question gets its likeliest answer."""

import logging
import queue
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TypeVar

from companion.boards.layouts import KnownBoard
from companion.files import Unusable
from companion.files.film import Film, Frame
from companion.files.matchfile import begin
from companion.files.pictures import Pixels
from companion.languages import say
from companion.links.camera.bakugan_reader import BakuganReader, Numbering
from companion.links.camera.film import lingering
from companion.links.camera.looks import logged_on, look_of
from companion.observations.bakugan import FieldLook
from companion.observations.camera import Look
from companion.referee.ludo import corners_of, pawns_of
from companion.rules import BOARDS, Line, Match
from companion.table import bakugan, camera
from companion.table.recording import Codec, Ended, Opening, opening_line
from companion.table.refereeing import Observed
from companion.table.replaying import Replay
from vision.bakugan.thresholds import SIDE
from vision.layout import Placement
from vision.motion import thumbnail_of
from vision.starts import settled_by_play
from vision.watcher import FRAME_GAP, Watcher

_logger = logging.getLogger(__name__)

_FRAMES_AHEAD = 16
_FRAME_GAP = 0.11  # seconds; nobody is waiting for the call, so half as many frames will do as at a live table
# Seconds. Searching is slow, so a film that begins with no board is only glanced at until one appears.
_PATIENCE, _GLANCE, _GLANCE_EVERY = 20, 1.5, 10

REFEREES = (camera.REFEREE, bakugan.REFEREE)
_Decoded = TypeVar("_Decoded")
Progress = Callable[[float], None]
Record = Callable[[bytes], object] | None


def track(film: Film, boards: Sequence[KnownBoard], header: Line, progress: Progress, record: Record = None) -> Match:
    """A ludo match, with only the lines that count.

    The film gives the board, and the seats if `header` has none. `progress` hears how far the film has been followed,
    and `record` gets the lines of its recording.
    """
    with_thumbnails = ((frame, thumbnail_of(frame.pixels)) for frame in film.frames(_FRAME_GAP))
    with closing(_decoded_ahead(with_thumbnails)) as frames:
        replay: Replay | None = None
        looks = _looks(frames, boards, film.path, lambda: replay.feedback if replay else ())
        if not (first := _until_hands_leave(looks)):
            if len(boards) == 1:
                raise Unusable(f"the board {boards[0].name} was not found in the film; is it another?", film.path)
            raise Unusable("no known ludo board was found; `companion teach --help` tells how to add one", film.path)
        board = next(known for known in boards if known.name == first[-1].board)
        if len(header["players"]) > board.board.seats:
            raise Unusable(f"the board in the film, {board.name}, has only {board.board.seats} seats", film.path)
        replay = _opened(_completed(header, first[-1], board), record)
        _referee(replay, chain(first, looks), progress, record)
    _warn_of_absent_colours(replay.match, first[-1])
    if not replay.match.length and replay.call:
        _logger.warning(say(replay.call.code, replay.call.params))
    return replay.match


def track_bakugan(film: Film, header: Line, progress: Progress, record: Record = None) -> Match:
    """As `track`. A rolling ball needs every frame that a live table gets."""
    reader = BakuganReader(Numbering())
    with closing(_decoded_ahead(film.frames(FRAME_GAP, SIDE))) as frames:
        looks = filter(None, map(reader.read, lingering(frames)))
        replay = _opened(header, record)
        _referee(replay, looks, lambda t: progress(t) if reader.has_seen_play else None, record)
    if not reader.has_seen_play:
        raise Unusable("no Bakugan was seen to roll onto a card; the film must show the cards being laid", film.path)
    return replay.match


def _opened(header: Line, record: Record) -> Replay:
    opening = Opening(begin(header).header, unattended=True)
    if record:
        record(opening_line(opening))
    return Replay(opening, REFEREES)


def _referee(replay: Replay, looks: Iterable[Look | FieldLook], progress: Progress, record: Record) -> None:
    codec = Codec(REFEREES)
    for look in looks:
        observed = Observed(look.t, look)
        if record:
            record(codec.line(observed))
        replay.take(observed)
        progress(look.t)
    replay.take_likeliest_answers()
    if record:
        record(codec.line(Ended()))


def _completed(header: Line, look: Look, known: KnownBoard) -> Line:
    players = header["players"]
    if any(player.get("seat") is None for player in players):
        corners = corners_of(look, [player["colour"] for player in players])
        seats = [(corner - corners[0]) % known.board.seats for corner in corners]
        players = [{**player, "seat": seat} for player, seat in zip(players, seats, strict=True)]
    header = {**header, "board": known.name, "players": players}
    return header if known.board in BOARDS.values() else {**header, "geometry": known.board.geometry()}


def _warn_of_absent_colours(match: Match, first: Look) -> None:
    """Pawns that wait beside the board are not seen until they move."""
    colours = [player["colour"] for player in match.header["players"]]
    movers = {line["player"] for line in match.lines if line["do"] == "move"}
    for player, corner in enumerate(corners_of(first, colours)):
        if pawns_of(first, corner) < 1 and player not in movers:
            _logger.warning("No %s pawn was seen in play; check the players' colours.", colours[player])


def _until_hands_leave(looks: Iterator[Look]) -> list[Look]:
    """Who sits where is read from the last of these."""
    opening = []
    for look in looks:
        opening.append(look)
        if look.rest or look.t > opening[0].t + _PATIENCE:
            break
    return opening


def _looks(
    frames: Iterable[tuple[Frame, Pixels]],
    boards: Sequence[KnownBoard],
    path: Path,
    feedback: Callable[[], Iterable[object]],
) -> Iterator[Look]:
    watcher = Watcher([known.layout for known in boards])
    for (t, pixels), thumbnail in frames:
        if watcher.placement is None and t > _PATIENCE and t % _GLANCE_EVERY > _GLANCE:
            continue
        reading = watcher.see(t, pixels, logged_on(watcher.placement, feedback()), thumbnail)
        if watcher.placement and watcher.placement.rivals:
            placement = _with_its_start(watcher.placement, Frame(t, pixels), path)
            watcher = Watcher([placement.layout])
            watcher.place(pixels, placement)
            reading = watcher.see(t, pixels)
        if reading and watcher.placement:
            yield look_of(reading, watcher.placement.layout.name)


def _with_its_start(placement: Placement, first: Frame, path: Path) -> Placement:
    """The header must name the board, so this looks ahead."""
    with Film(path) as film:
        ahead = (frame for frame in film.frames(_FRAME_GAP) if frame.t >= first.t)
        layout = settled_by_play(placement, first.pixels, ahead)
    if not layout:
        guess, others = placement.layout.name, " or ".join(rival.name for rival in placement.rivals)
        _logger.warning("No pawn enters, so the board is taken for %s. If it is %s, give --board.", guess, others)
    return placement.settled(layout or placement.layout)


def _decoded_ahead(frames: Iterable[_Decoded]) -> Generator[_Decoded, None, None]:
    """Decodes on a second thread, while this one looks."""
    ready: queue.Queue[_Decoded | Exception | None] = queue.Queue(_FRAMES_AHEAD)
    unwanted = threading.Event()

    def decode() -> None:
        try:
            for frame in frames:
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
