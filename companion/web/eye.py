"""Routes for a browser as the camera: its page, its frames, and the pairing of a phone."""

import asyncio
import re
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from companion.files import Cause
from companion.files.shapes import shaped
from companion.links.camera.addresses import BROWSER, PHONE
from companion.log import Unknown
from companion.web import lan
from companion.web.errors import Rejected, rejection
from companion.web.guard import is_host
from companion.web.needs import EyeFrame, HostOnly, JsonObject, TheRoom, takes
from companion.web.page import STATIC
from companion.web.pairing import Pairing

router = APIRouter(tags=["camera"])

_COOKIE_SECONDS = 365 * 24 * 3600
_JPEG = takes({"type": "string", "format": "binary"}, "image/jpeg")


class Invited(BaseModel):
    code: str = Field(description="The `pair` parameter of the invitation.")


async def _pairing(request: Request) -> Pairing:
    pairing: Pairing = request.app.state.pairing
    return pairing


ThePairing = Annotated[Pairing, Depends(_pairing)]


async def _is_the_camera(request: Request, room: TheRoom, pairing: ThePairing) -> None:
    if not (is_host(request) or pairing.is_paired(request)):
        raise Rejected(403, "eye.not_paired")
    if room.settings.camera != (BROWSER if is_host(request) else PHONE):
        raise Rejected(409, "eye.not_wanted")


@router.get("/eye", include_in_schema=False)
async def page() -> FileResponse:
    return FileResponse(STATIC / "eye.html")


@router.post("/api/eye/frames", status_code=204, dependencies=[Depends(_is_the_camera)], openapi_extra=_JPEG)
async def frame(jpeg: EyeFrame, room: TheRoom, sender: Annotated[int, Query(ge=0)] = 0) -> None:
    """One frame, which is used at once. The answer comes when the next is welcome."""
    from companion.links.camera.browser import BrowserCamera
    from companion.links.camera.source import CameraFault

    try:
        wait = await run_in_threadpool(room.real.links.kept(BrowserCamera).take, sender, jpeg)
    except CameraFault as fault:
        raise Rejected(429 if fault.code == "eye.too_fast" else 409, fault.code) from None
    await asyncio.sleep(wait)


@router.post("/api/eye/pair", status_code=204, openapi_extra=takes(Invited.model_json_schema()))
def pair(body: JsonObject, request: Request, response: Response, pairing: ThePairing) -> None:
    """Makes this device the paired phone. Over HTTPS only."""
    if request.url.is_secure and (token := pairing.pair(shaped(Invited, body).code, _name_of(request))):
        response.set_cookie(pairing.cookie, token, _COOKIE_SECONDS, secure=True, httponly=True, samesite="lax")
    elif not pairing.is_paired(request):
        raise Rejected(403, "eye.not_paired")


def _name_of(request: Request) -> str:
    kind = re.search("iPhone|iPad|Android|Macintosh|Windows|Linux(?!.*Android)", request.headers.get("user-agent", ""))
    address = request.client.host if request.client else ""
    return f"{kind[0]} ({address})" if kind else address


@router.get("/api/eye/phone", dependencies=[HostOnly])
async def phone(pairing: ThePairing) -> dict[str, Any]:
    """The `name` of the paired phone, the `invitation` that pairs one, or the `trouble` that keeps any away."""
    trouble = pairing.trouble and rejection(pairing.trouble)
    saying = trouble and {"code": trouble.code, "params": trouble.params}
    return {"name": pairing.phone, "invitation": pairing.invitation, "trouble": saying}


@router.delete("/api/eye/phone", status_code=204, dependencies=[HostOnly])
def unpair(pairing: ThePairing) -> None:
    pairing.unpair()


@router.get("/api/eye/invitation.svg", dependencies=[HostOnly], response_class=Response)
def invitation_code(pairing: ThePairing) -> Response:
    if not (invitation := pairing.invitation):
        raise Unknown(Cause("eye.not_wanted"))
    return lan.qr_code(invitation)
