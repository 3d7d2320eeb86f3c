"""Refuses a command whose libraries a plain install leaves out."""

import json
from importlib.util import find_spec

from benchlint.core.errors import BenchlintError

_LIBRARIES = {
    "gate": ("numpy", "duckdb", "matplotlib", "jinja2", "python_calamine"),
    "lsp": ("pygls",),
}


def require_extra(extra: str) -> None:
    if not all(map(find_spec, _LIBRARIES[extra])):
        message = f"`benchlint {extra}` needs the extra `{extra}`, which is not installed"
        raise BenchlintError(message, f'run `pip install "benchlint[{extra}] @ {_origin()}"`')


def _origin() -> str:
    """The URL that benchlint was installed from. On PyPI, its name is someone else's package."""
    from importlib.metadata import distributions

    for distribution in distributions(name="benchlint"):
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if "url" in origin:
            return f"git+{origin['url']}" if "vcs_info" in origin else str(origin["url"])
    return "git+URL_OF_THE_REPOSITORY"
