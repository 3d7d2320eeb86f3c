"""Makes the command start and exit sooner. Nothing here changes a result."""

import gc
import sys
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn


class _Deferred(ModuleType):
    """Stands in for a module, which is imported only if something is asked of it."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


class _NoPlugins(_Deferred):
    """Stands in for pydantic's plugin loader, which would import `email` and `zipfile`."""

    get_plugins = tuple


def prepare() -> None:
    """Take the short cuts that only a process of benchlint's own may take."""
    sys.modules.setdefault("pydantic.plugin._loader", _NoPlugins("pydantic.plugin._loader"))
    # It loads OpenSSL, and pydantic imports it only to compare passwords.
    sys.modules.setdefault("secrets", _Deferred("secrets"))
    # Imports and checks make many objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(1_000_000, 20, 20)
    from benchlint.document.short_cut import take_over_c_parser

    take_over_c_parser()


def exit_with(status: int) -> NoReturn:
    # Skips the interpreter's last garbage collection.
    gc.freeze()
    sys.exit(status)
