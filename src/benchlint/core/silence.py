"""Keeps other libraries' warnings from the user."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

_filters = threading.Lock()


@contextmanager
def without_warnings() -> Iterator[None]:
    """Silence warnings, in one thread at a time. Two at once could leave them silenced for good."""
    with _filters, warnings.catch_warnings(action="ignore"):
        yield
