"""What is switched on, remembered in `settings.json` in the data folder."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from companion.files.folders import locked, write_whole
from companion.files.jsonl import check_format, plain, read_json
from companion.files.shapes import shaped
from companion.files.unusable import TooNew, Unusable, blaming

FILE_NAME = "settings.json"
FORMAT = 1

_PASSWORD = re.compile(r"(?<=://)([^/:]*):.*@|\b(password|pass|pwd|token)=[^&]*", re.IGNORECASE)


def without_password(address: str) -> str:
    return _PASSWORD.sub(lambda found: f"{found[2]}=***" if found[2] else f"{found[1]}:***@", address)


def _address(value: object) -> object:
    if not isinstance(value, str):
        return str(value) if type(value) is int else value
    word = plain(value)
    return None if word in (None, "", "off") else "auto" if word == "auto" else value.strip()


Address = Annotated[Annotated[str, Field(max_length=2000)] | None, BeforeValidator(_address)]
"""Where a link finds its device. None switches the link off."""


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    mat: Address = "auto"
    camera: Address = None
    broker: Address = None
    club: Address = None
    lan: Annotated[bool, BeforeValidator(plain)] = False

    def changed(self, changes: dict[str, Any]) -> Self:
        """An address sent back as it was shown keeps its password."""
        fields, shown = self.model_dump(), self.shown()
        changes = {name: value for name, value in changes.items() if name not in shown or value != shown[name]}
        return shaped(type(self), fields | changes)

    def shown(self) -> dict[str, Any]:
        return {name: without_password(value) if isinstance(value, str) else value for name, value in self}

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / FILE_NAME
        with blaming(path):
            if not path.exists():
                return cls()
            fields = {name.strip().lower(): value for name, value in read_json(path).items()}
            check_format(plain(fields.pop("format", FORMAT)), FORMAT, "settings file")
            return shaped(cls, fields)

    @classmethod
    def load_or_default(cls, folder: Path) -> tuple[Self, Unusable | None]:
        """Settings that cannot be read must not keep a table from playing. With the defaults comes the reason."""
        try:
            return cls.load(folder), None
        except TooNew:
            raise
        except Unusable as fault:
            return cls(), fault

    @classmethod
    def remember(cls, folder: Path, changes: dict[str, Any]) -> None:
        """Changes just these fields in the file, which other companions share. One that cannot be read is kept."""
        with blaming(folder), locked(folder):
            stored, fault = cls.load_or_default(folder)
            if fault:
                (folder / FILE_NAME).replace(folder / f"{FILE_NAME}.damaged")
            stored.model_copy(update=changes).save(folder)

    def save(self, folder: Path) -> None:
        text = json.dumps({"format": FORMAT, **self.model_dump()}, indent=2, ensure_ascii=False)
        write_whole(folder / FILE_NAME, f"{text}\n".encode())
