"""A Bakugan or a gate card of the collection."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from companion.files import limits
from companion.files.unusable import Cause, quoted
from companion.rules import ATTRIBUTES

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME)]


class Piece(BaseModel):
    kind: Literal["bakugan", "gate"]
    name: Name
    owner: Name | None = None
    attribute: str | None = None
    g: Annotated[int, Field(ge=0, le=limits.G)] | None = None
    bonus: dict[str, Annotated[int, Field(ge=-limits.G, le=limits.G)]] = {}

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.kind == "bakugan" and (self.attribute is None or self.g is None or self.bonus):
            raise ValueError(Cause("cause.bakugan_incomplete"))
        if self.kind == "gate" and (self.attribute is not None or self.g is not None):
            raise ValueError(Cause("cause.gate_with_g"))
        for attribute in (*self.bonus, *([] if self.attribute is None else [self.attribute])):
            if attribute not in ATTRIBUTES:
                raise ValueError(
                    Cause("cause.not_attribute", value=quoted(attribute), attributes=", ".join(ATTRIBUTES))
                )
        return self

    def record(self) -> dict[str, object]:
        """The same for equal pieces, however they were entered."""
        common: dict[str, object] = {"kind": self.kind, "name": self.name, "owner": self.owner}
        if self.kind == "bakugan":
            return common | {"attribute": self.attribute, "g": self.g}
        return common | {"bonus": {name: self.bonus[name] for name in ATTRIBUTES if self.bonus.get(name)}}
