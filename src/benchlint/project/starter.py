"""The commented specs that a project can start from."""

from pathlib import Path

from benchlint.core.errors import BenchlintError
from benchlint.core.files import reason_for

KINDS = ("general", "vision", "speech", "text")

_PACKAGED = Path(__file__).with_name("starters")
# A wheel holds `examples/starters/` here. An editable install reads it where it is.
_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "examples/starters"


def starter(kind: str) -> bytes:
    return (_FOLDER / f"{kind}.yaml").read_bytes()


def write_starter(path: str, kind: str) -> None:
    """Write a starter to a new file. One that exists is never overwritten."""
    content = starter(kind)
    if path.lower().endswith(".json"):
        raise BenchlintError("the spec has comments, so it cannot be JSON", "name a .yaml file")
    try:
        with open(path, "xb") as file:
            file.write(content)
    except FileExistsError:
        help = "name another file: `benchlint init PATH`"
        raise BenchlintError(f"{path} already exists, and is left as it is", help) from None
    except OSError as error:
        raise BenchlintError(f"cannot write {path}: {reason_for(error)}") from None
