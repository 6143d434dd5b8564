"""Bakugan teams that were saved by name, and ability cards. They are `decks.json` in the data folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from companion.files import limits
from companion.files.folders import locked, write_whole
from companion.files.jsonl import check_format, read_json
from companion.files.pieces import Name
from companion.files.shapes import shaped
from companion.files.unusable import blaming

FILE_NAME = "decks.json"
FORMAT = 1


class Member(BaseModel):
    id: Annotated[int, Field(ge=0, lt=2**63)] | None = Field(None, description="Of the piece in the collection.")
    name: Name | None = None
    attribute: Literal["pyrus", "aquos", "subterra", "haos", "darkus", "ventus"]
    g: Annotated[int, Field(ge=0, le=limits.G)]


class Team(BaseModel):
    name: Name
    bakugan: list[Member] = Field(min_length=1, max_length=3)


class Ability(BaseModel):
    name: Name
    g: Annotated[int, Field(ge=-limits.G, le=limits.G)]


class Decks(BaseModel):
    teams: list[Team] = Field(default=[], max_length=limits.SAVED)
    abilities: list[Ability] = Field(default=[], max_length=limits.SAVED)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with blaming(path := folder / FILE_NAME):
            if not path.exists():
                return cls()
            fields = read_json(path)
            check_format(fields.pop("format", FORMAT), FORMAT, "decks file")
            return shaped(cls, fields)


@contextmanager
def changing(folder: Path) -> Iterator[Decks]:
    """A file that cannot be read is left as it is."""
    with locked(folder):
        decks = Decks.load(folder)
        yield decks
        fields = {"format": FORMAT, **shaped(Decks, decks.model_dump()).model_dump()}
        write_whole(folder / FILE_NAME, f"{json.dumps(fields, indent=2, ensure_ascii=False)}\n".encode())
