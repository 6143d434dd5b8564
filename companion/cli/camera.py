"""Commands that read photos, films and recordings."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.output import Json, emit, tell, warn
from companion.files import Unusable
from companion.files.unusable import blaming, quoted

if TYPE_CHECKING:
    from companion.boards.layouts import KnownBoard
    from companion.files.film import Film
    from companion.files.pictures import Photo
    from companion.rules import Board, Line, Match

app = typer.Typer()

Images = Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Photos.")]
BoardWish = Annotated[
    str | None, typer.Option("--board", metavar="NAME|FILE", help="The board. Without it, any known one is looked for.")
]


def _boards(wish: str | None) -> list["KnownBoard"]:
    from companion.boards.shelf import Shelf
    from companion.files.folders import data_folder

    shelf = Shelf(data_folder())
    for fault in shelf.faults if wish is None else ():
        warn(f"A taught board is left out. {fault}")
    return shelf.choose(wish)


def _dice_in_words(values: list[int]) -> str:
    return ", ".join(map(str, values)) or "no die"


@app.command()
def dice(images: Images, as_json: Json = False) -> None:
    """Read the top face of every die in each photo."""
    from companion.files.pictures import read_photo
    from vision.dice import read_dice

    for image in images:
        seen = read_dice(read_photo(Path(image)).pixels)
        values = sorted(die.value for die in seen.found)
        if as_json:
            emit({"file": image, "values": values, "unsure": seen.unsure})
        else:
            tell(f"{image}: {_dice_in_words(values)}{' (unsure)' if seen.unsure else ''}")


@app.command()
def board(images: Images, wish: BoardWish = None, as_json: Json = False) -> None:
    """Find the ludo board in each photo, and read its pawns and dice."""
    from companion.files.pictures import read_photo

    boards = _boards(wish)
    for image in images:
        seen = read_table(read_photo(Path(image)), boards)
        if as_json:
            emit({"file": image, **seen})
        else:
            _tell_table(image, seen, boards[0].name if wish else None)


def _tell_table(image: str, seen: dict[str, Any], sought: str | None) -> None:
    name = seen.get("variant") or seen["layout"] or f"no {sought or 'known'} board"
    doubts = f" (unsure of the {' and the '.join(seen['doubts'])})" if seen["unsure"] else ""
    tell(f"{image}: {name}; {_dice_in_words(seen['dice'])}{doubts}")
    if not seen["layout"]:
        teach = "If this is a ludo board, teach it on the page under Settings, Camera, or with `companion teach`."
        tell(f"  {'Without --board, every known one is looked for.' if sought else teach}")
    elif not seen["pawns"]:
        tell("  No pawn is seen.")
    if "layout" in seen["doubts"]:
        tell("  The print does not show where pawns enter. If the steps are one off, name the board with --board.")
    for colour in dict.fromkeys(pawn["colour"] for pawn in seen["pawns"]):
        own = (pawn for pawn in seen["pawns"] if pawn["colour"] == colour)
        tell(f"  {colour}: " + ", ".join(f"{one['zone']} {one['step']}".removesuffix(" 0") for one in own))


def read_table(photo: "Photo", boards: list["KnownBoard"]) -> dict[str, Any]:
    from vision.photo import read_position

    seen = read_position(photo.pixels, [known.layout for known in boards])
    rest = {"dice": sorted(die.value for die in seen.dice), "unsure": bool(seen.doubts), "doubts": seen.doubts}
    if not seen.placement:
        return {"layout": None, "pawns": [], **rest}
    found = next(known for known in boards if known.layout is seen.placement.layout)
    pawns = [
        {
            "colour": pawn.colour,
            "xy": [round(float(along + 0.5) * photo.scale - 0.5) for along in pawn.pixel],
            "zone": _zone(found.board, pawn.step),
            "step": pawn.step,
        }
        for pawn in seen.pawns
    ]
    named = {"layout": found.variant_of, "variant": found.name} if found.variant_of else {"layout": found.name}
    return {**named, "pawns": pawns, **rest}


def _zone(board: "Board", step: int) -> str:
    return "yard" if step == 0 else "track" if step <= board.track_steps else "home"


@app.command()
def track(
    video: Annotated[Path, typer.Argument(help="A film of a game.")],
    players: Annotated[
        str | None, typer.Option(metavar="red,yellow", help="The pawns' colours, in turn order.")
    ] = None,
    wish: BoardWish = None,
    rules: Annotated[str | None, typer.Option(metavar="NAME", help="A preset, such as bulgarian or german.")] = None,
    match_file: Annotated[
        Path | None, typer.Option("--match", metavar="FILE", help="Take the rules and players from this file's header.")
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="PATH", help="Keep what was seen, for `replay`.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Also add the match to the log.")] = False,
    as_json: Json = False,
) -> None:
    """Referee a filmed game, and print the match. Bakugan needs --match."""
    import cv2

    from companion.files.film import Film
    from companion.table import tracking

    cv2.setNumThreads(1)  # its pictures are too small to share out, and the decoder needs the other cores
    boards = _boards(wish)
    if match_file and players is None and rules is None:
        header, boards = _from_match_file(match_file, boards, is_chosen=wish is not None)
    elif players is not None and not match_file:
        named = [{"name": colour.capitalize(), "colour": colour} for colour in _colours(players, boards)]
        header = {"game": "ludo", "rules": _preset(rules), "players": named}
    else:
        raise Unusable("give either --players, as in red,yellow, with any --rules, or else --match and a match file")
    with Film(video) as film, _recording(record, video, match_file) as write, _progress(film) as progress:
        if header["game"] == "bakugan":
            match = tracking.track_bakugan(film, header, progress, write)
        else:
            match = tracking.track(film, boards, header, progress, write)
    _print(_saved(match) if save else match, as_json, "film")


@app.command()
def replay(
    path: Annotated[Path, typer.Argument(help="A recording, from `track --record` or out of a report.")],
    as_json: Json = False,
) -> None:
    """Referee a recording again, with no film or sensor, and print the match."""
    from companion.table import parts, replaying

    _print(replaying.replay(path, parts.REFEREES), as_json, "recording")


def _from_match_file(path: Path, boards: list["KnownBoard"], is_chosen: bool) -> tuple["Line", list["KnownBoard"]]:
    """The file's first header as one for a new match, and the boards to look for. `--board` outranks the header's."""
    from companion.boards.shelf import untaught
    from companion.files.matchfile import begin, first_header

    number, given = first_header(path)
    header = {name: value for name, value in given.items() if name not in ("id", "recorded", "geometry")}
    with blaming(path, number):
        match = begin(given)
        if match.game == "bakugan":
            return header, []
        if not all(player.get("colour") or player.get("seat") is not None for player in given["players"]):
            raise Unusable('each player needs a "colour", by which the camera knows their pawns')
        _check_colours([player["colour"] for player in match.header["players"]], boards, '"colour"')
    if not is_chosen and (given.get("board") or given.get("geometry")):
        board = match.ludo.setup.board
        boards = [known for known in boards if known.board == board] or [untaught(board)]
    pairs = zip(given["players"], match.header["players"], strict=True)
    return {**header, "players": [{**player, "colour": whole["colour"]} for player, whole in pairs]}, boards


@contextmanager
def _recording(path: Path | None, *read: Path | None) -> Iterator[Callable[[bytes], object] | None]:
    """The file is written once the film is over, so a run that fails leaves an older one as it was."""
    if path is None:
        yield None
        return
    with blaming(path):
        if path.exists() and any(other and other.exists() and path.samefile(other) for other in read):
            raise Unusable("--record would overwrite a file that is being read; name another")
        if path.is_dir() or not path.parent.is_dir():
            raise Unusable("--record needs the name of a file, in a folder that exists")
        with TemporaryFile() as draft:
            yield draft.write
            draft.seek(0)
            with path.open("wb") as file:
                shutil.copyfileobj(draft, file)


def _colours(players: str, boards: list["KnownBoard"]) -> list[str]:
    colours = [colour.strip().lower() for colour in players.split(",") if colour.strip()]
    most = max(known.board.seats for known in boards)
    if not 2 <= len(set(colours)) == len(colours) <= most:
        raise Unusable(f"--players must be 2 to {most} different colours, as in red,yellow, not {quoted(players)}")
    _check_colours(colours, boards, "--players")
    return colours


def _check_colours(colours: list[str], boards: list["KnownBoard"], given_as: str) -> None:
    from vision.colours import NAMED

    names = dict.fromkeys([*NAMED, *(colour for known in boards for colour in known.colours)])
    if unknown := next((colour for colour in colours if colour not in names), None):
        raise Unusable(f"{given_as} takes the colours {', '.join(names)}, not {quoted(unknown)}")


def _preset(rules: str | None) -> str | None:
    from companion.rules import LUDO_PRESETS

    if rules is not None and (rules := rules.strip().lower()) not in LUDO_PRESETS:
        raise Unusable(f"--rules must be one of {', '.join(LUDO_PRESETS)}, not {quoted(rules)}")
    return rules


@contextmanager
def _progress(film: "Film") -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, and elsewhere a line for each minute of film."""
    from rich.console import Console
    from rich.progress import Progress

    from companion.files.film import minutes

    if sys.stderr.isatty():
        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Watching", total=film.seconds or None)
            yield lambda t: bar.update(task, completed=t)
        return
    told = -1

    def tell_minute(t: float) -> None:
        nonlocal told
        if t // 60 > told:
            told = int(t // 60)
            warn(f"Watching {minutes(t)}" + (f" of {minutes(film.seconds)}" if film.seconds else ""))

    yield tell_minute


def _saved(match: "Match") -> "Match":
    from companion.files.folders import data_folder
    from companion.files.jsonl import dump
    from companion.history.transfer import import_files
    from companion.log import open_log

    with open_log(data_folder()) as log:
        (saved,) = import_files(log, ["\n".join(map(dump, (match.header, *match.lines))).encode()])
        warn(f"{'Already in the log' if saved['change'] == 'known' else 'Saved'} as {saved['id']}.")
        return log.match(saved["id"])


def _print(match: "Match", as_json: bool, read_from: str) -> None:
    from companion.files.film import minutes
    from companion.languages import say

    if as_json:
        for line in (match.header, *match.lines):
            emit(line)
        return
    game = f"Ludo on {match.header['board']}" if match.game == "ludo" else "Bakugan"
    tell(f"{game}, {match.header['rules']} rules: {', '.join(match.state.names)}.")
    for step in match.history:
        said, t = " ".join(say(event.code, event.params) for event in step.events), step.line.get("t")
        tell(f"{'' if t is None else minutes(t):>6}  {said}{' (unsure)' if step.line.get('unsure') else ''}")
    if match.winner is None:
        tell(f"The {read_from} ends before anybody has won.")


@app.command()
def teach(
    photo: Annotated[Path, typer.Argument(help="A photo of the whole board.")],
    marks: Annotated[Path, typer.Argument(help="A JSON file of places in that photo; see docs/board-file.md.")],
    as_json: Json = False,
) -> None:
    """Teach the camera a ludo board from a script. By hand it is easier on the page, under Settings, Camera."""
    from companion.boards import teaching
    from companion.boards.shelf import Shelf
    from companion.files.folders import data_folder
    from companion.files.jsonl import read_json
    from companion.files.pictures import read_photo

    with blaming(marks):
        known = teaching.teach(read_photo(photo), teaching.parse_marks(read_json(marks)))
    path = Shelf(data_folder()).put(known)
    if as_json:
        emit({"name": known.name, "file": str(path), "geometry": known.board.geometry()})
    else:
        tell(f"Taught {known.name}, with {known.board.track_cells} cells round. Its board file is {path}")
