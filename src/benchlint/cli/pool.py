"""Jobs spread over the cores, with their results in the order of the files."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from benchlint.api.job import Job, Result, batches_of
from benchlint.cli import startup
from benchlint.cli.progress import collect_with_bar
from benchlint.core import cache
from benchlint.core.errors import BenchlintError
from benchlint.project.settings import Project
from benchlint.project.targets import Target

_USES_FORK = sys.platform == "linux"
# Below this, starting a process takes longer than the checks that it would take over.
_FILES_PER_WORKER = 100 if _USES_FORK else 1_000

_job: Job | None = None


def do_jobs(job: Job, targets: Sequence[Target]) -> list[Result]:
    workers = min(_cores(), len(targets) // _FILES_PER_WORKER)
    if workers < 2 or job.request.reads_stdin:
        return collect_with_bar(job.run(targets), len(targets))
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # Check one file before forking, so that the workers inherit its imports and compiled rules.
    [first] = job.run(targets[:1])
    context = get_context("fork" if _USES_FORK else "spawn")
    start = (job if _USES_FORK else replace(job, project=Project(job.request)),)
    pool = ProcessPoolExecutor(workers, context, _start_worker, start)
    batches = batches_of(targets[1:])
    with _one_interrupt():
        try:
            results = (result for batch in pool.map(_do_batch, batches) for result in batch)
            return [first, *collect_with_bar(results, len(targets) - 1)]
        except BrokenProcessPool:
            message = "a worker process was killed, so some files were not checked"
            raise BenchlintError(message) from None
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _one_interrupt() -> Iterator[None]:
    """Obey only the first Ctrl-C. A second would break off the shutdown, and strand the workers."""
    parent = os.getpid()

    def interrupt(number: int, frame: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # A worker that has only just been forked still has this handler.
        if os.getpid() == parent:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is interrupt:
            signal.signal(signal.SIGINT, before)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _start_worker(job: Job) -> None:
    global _job
    _job = job
    if not _USES_FORK:
        # It has not inherited the short cuts.
        startup.prepare()
    # On Ctrl-C a worker finishes its batch, and so never stops half-way through a fix.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _exit_with_parent()


def _exit_with_parent() -> None:
    """End this worker if its parent is killed, or it would hold the caller's pipes open."""
    from multiprocessing import parent_process
    from threading import Thread

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()


def _do_batch(targets: Sequence[Target]) -> list[Result]:
    assert _job
    results = list(_job.run(targets))
    cache.save_all()
    return results
