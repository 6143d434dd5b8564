"""Routes with which the host's page chooses what to look at: a camera, a film or a photo."""

import re
import shutil
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from companion.files import Cause, Unusable
from companion.files.shapes import shaped
from companion.files.unusable import blaming
from companion.web.needs import HostOnly, JsonObject, TheRoom, Upload, takes

router = APIRouter(prefix="/api/camera", tags=["camera"], dependencies=[HostOnly])

FILM_FOLDER = "film"
_FILE = takes({"type": "string", "format": "binary"}, "application/octet-stream")


class Certificate(BaseModel):
    fingerprint: str = Field(pattern="^[0-9a-f]{64}$", description="As in the link's `params`.")


@router.get("/devices")
def devices() -> list[dict[str, str]]:
    """The cameras on this machine, each with the `address` for the `camera` setting."""
    from companion.links.camera.usb import usb_cameras

    return usb_cameras()


@router.post("/trust", status_code=204, openapi_extra=takes(Certificate.model_json_schema()))
def trust_certificate(body: JsonObject, room: TheRoom) -> None:
    """Accepts a camera's own certificate from now on."""
    from companion.links.camera.trust import trust

    trust(room.folder, shaped(Certificate, body).fingerprint)


@router.put("/copy", openapi_extra=_FILE)
def copy_film(part: Upload, room: TheRoom, name: str, offset: Annotated[int, Query(ge=0)] = 0) -> dict[str, str]:
    """A browser cannot tell where a film lies, so it sends a copy, part by part. Only the latest film is kept."""
    folder = room.folder / FILM_FOLDER
    path = folder / (re.sub(r"[^\w .()-]", "_", PurePath(name).name)[-60:].strip(" .") or "film")
    with blaming(None):
        if offset == 0:
            if room.settings.camera and PurePath(room.settings.camera).parent == folder:
                room.change({"camera": None})
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True, exist_ok=True)
        elif not path.exists() or path.stat().st_size != offset:
            raise Unusable(Cause("cause.film_interrupted"))
        with path.open("ab" if offset else "wb") as film:
            film.write(part)
    return {"address": str(path)}


@router.post("/photo", response_class=Response, openapi_extra=_FILE)
def upright_photo(photo: Upload) -> Response:
    """Any photo as a JPEG, for a browser that cannot show it, as most cannot show an iPhone's."""
    from companion.files.pictures import jpeg, read_photo

    return Response(jpeg(read_photo(photo).pixels, 92), media_type="image/jpeg")
