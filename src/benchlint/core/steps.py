"""Work that pauses between its steps, so that many files can take each step together.

One file's check touches more code and data than the processor's cache holds. Doing one step for
a batch of files, and then the next, keeps that step in the cache.
"""

from collections.abc import Callable, Generator, Iterable
from typing import Generic, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_T = TypeVar("_T")
# It yields after each step, and returns the result.
Work = Generator[None, None, _T]


def in_turns(works: Iterable[Work[_T]]) -> list[_T]:
    """Take one step of each work in turn until all are done, and return the results in order."""
    unfinished = dict(enumerate(works))
    results: dict[int, _T] = {}
    while unfinished:
        for index, work in list(unfinished.items()):
            try:
                next(work)
            except StopIteration as end:
                results[index] = end.value
                del unfinished[index]
    return [results[index] for index in range(len(results))]


def finish(work: Work[_T]) -> _T:
    """Take all the steps of one work, and return its result."""
    return in_turns([work])[0]


class Stepwise(Generic[_Arguments, _T]):
    """Makes a function that yields into one that runs to its end. `in_steps` is the original."""

    def __init__(self, in_steps: Callable[_Arguments, Work[_T]]) -> None:
        self.in_steps = in_steps

    def __call__(self, *arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _T:
        return finish(self.in_steps(*arguments, **keywords))
