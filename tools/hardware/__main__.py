"""`python -m tools.hardware` brings hardware.md and its pictures up to date with the firmware's configs.

`python -m tools.hardware MAT.JSON FOLDER` makes the same for a mat of your own.
"""

import re
import sys
from pathlib import Path

from companion.files import Unusable
from companion.workshop.configs import read_config
from firmware.config import Config, standard
from tools.hardware.tables import address_table, cut_list, parts_list, pin_table
from tools.hardware.template import template
from tools.hardware.wiring import diagram

ROOT = Path(__file__).parents[2]
SUFFIXES = ("", "-six-sensors", "-analogue")


def manual() -> dict[Path, bytes]:
    """What each file should hold."""
    mat, six, analogue = (read_config(ROOT / "firmware" / f"mat{suffix}.json") for suffix in SUFFIXES)
    tables = {
        "parts": parts_list(standard(1), mat),
        "pins": pin_table(mat),
        "addresses": address_table(mat),
        "cut list": cut_list(standard(2), mat),
        "six-sensor pins": pin_table(six),
        "six-sensor addresses": address_table(six),
        "six-sensor cut list": cut_list(six),
        "analogue pins": pin_table(analogue),
    }
    folder, files = ROOT / "docs" / "hardware", {}
    for page in (ROOT / "hardware.md", folder / "older-builds.md"):
        files[page] = re.sub(
            r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)",
            lambda found: f"{found[1]}\n{tables[found[2]]}\n{found[3]}",
            page.read_text(encoding="utf-8"),
            flags=re.DOTALL,
        ).encode()
    for config, suffix in zip((mat, six, analogue), SUFFIXES, strict=True):
        files |= _pictures(config, folder, suffix)
    return files


def _pictures(config: Config, folder: Path, suffix: str = "") -> dict[Path, bytes]:
    return {
        folder / f"wiring{suffix}.svg": diagram(config).encode(),
        folder / f"template{suffix}.pdf": template(config),
    }


def own(config: Config, folder: Path) -> dict[Path, bytes]:
    tables = [pin_table(config), *([] if config.sensor.analogue else [address_table(config)]), cut_list(config)]
    return {folder / "tables.md": "\n".join(tables).encode(), **_pictures(config, folder)}


def main(arguments: list[str]) -> None:
    if len(arguments) not in (0, 2):
        sys.exit(__doc__)
    try:
        files = own(read_config(Path(arguments[0])), Path(arguments[1])) if arguments else manual()
    except Unusable as error:
        sys.exit(str(error))
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        print(path)


if __name__ == "__main__":
    main(sys.argv[1:])
