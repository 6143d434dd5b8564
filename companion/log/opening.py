"""The log for one command or request."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from companion.files import Cause
from companion.log import snapshots
from companion.log.errors import Damaged, DiskFull, Rescued
from companion.log.log import Log
from companion.log.rescue import rescue


@contextmanager
def _rescuing() -> Iterator[None]:
    try:
        yield
    except Damaged as damage:
        rescue(damage)
        raise Rescued(Cause("cause.rescued")) from None


@contextmanager
def open_log(folder: Path, *, snapshot: bool = False) -> Iterator[Log]:
    """If the work meets damage, the log is rescued and the work fails. A `snapshot` is taken after it, if it wrote."""
    with _rescuing(), Log(folder) as log:
        yield log
        wrote = log.db.changes
    if snapshot and wrote:
        snapshots.take(folder)


@contextmanager
def read_log(folder: Path, catch_up: Callable[[Log], None] = lambda _: None) -> Iterator[Log]:
    """For getting things out, which a full disk must not stop. `catch_up` fills the caches that the work reads."""
    with _rescuing(), ExitStack() as stack:
        try:
            catch_up(log := stack.enter_context(Log(folder)))
        except DiskFull:
            stack.close()
            catch_up(log := stack.enter_context(Log(folder, in_memory=True)))
        yield log
