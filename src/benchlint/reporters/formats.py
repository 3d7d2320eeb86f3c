"""The formats of `check`, each imported only when it is asked for."""

from importlib import import_module

from benchlint.reporters.painter import Painter
from benchlint.reporters.run import Run

# Each has a module of its name.
FORMATS = ("text", "concise", "json", "github", "sarif", "gitlab", "junit")
FOR_PEOPLE = ("text", "concise")


def render(format: str, run: Run, paint: Painter) -> str:
    module = import_module(f"benchlint.reporters.{format}")
    return str(module.render(run, paint) if format in FOR_PEOPLE else module.render(run))
