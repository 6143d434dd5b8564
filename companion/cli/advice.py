"""The command that gives ludo's best move and chances."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.output import REFUSED, Json, emit, tell, warn

if TYPE_CHECKING:
    from companion.advice.search import Advice
    from companion.rules import LudoState

app = typer.Typer()

DECIMALS = 4


def _in_words(state: "LudoState", advice: "Advice") -> str:
    chances = ", ".join(f"{name} {chance:.0%}" for name, chance in zip(state.names, advice.chances, strict=True))
    if advice.move is None:
        return f"No roll waits. Chances to win: {chances}."
    step, to = advice.move
    move = f"move the pawn on step {step} to step {to}" if step else "bring a pawn out"
    return f"{state.names[state.turn]} should {move}. Chances to win: {chances}."


@app.command()
def advise(
    file: Annotated[Path, typer.Argument(help="A match file, or - for standard input.")], as_json: Json = False
) -> None:
    """For each ludo match in a file, give the best move at its end and each player's chance to win."""
    from companion.advice import search
    from companion.files import Unusable
    from companion.files.matchfile import RefusedLine, read_matches
    from companion.files.text import name_of

    advised, bakugan = False, None
    try:
        for number, match in read_matches(file):
            if match.game != "ludo":
                bakugan = bakugan or Unusable("this is a Bakugan match, and advice is for ludo", name_of(file), number)
                continue
            advised, advice = True, search.advise(match.ludo)
            if as_json:
                emit({"move": advice.move, "chances": [round(chance, DECIMALS) for chance in advice.chances]})
            else:
                tell(_in_words(match.ludo, advice))
    except RefusedLine as error:
        warn(str(error))
        raise typer.Exit(REFUSED) from None
    if bakugan and not advised:
        raise bakugan
    if bakugan:
        warn(str(bakugan))
