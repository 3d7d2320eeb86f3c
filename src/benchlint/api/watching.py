"""Whether a check is out of date.

It polls the few files that a run reads. Events would mean watching whole trees, and they miss
changes on network and container mounts.
"""

from dataclasses import replace

from benchlint.api.job import Checked, Job
from benchlint.api.session import Session
from benchlint.core.errors import BenchlintError
from benchlint.core.files import Stamps, stamps_of
from benchlint.project.targets import Target


class Watcher:
    """Make it before the session runs, so that a change during the run counts too."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._stamps, _ = self._scan()

    def add_inputs(self) -> None:
        """Also watch the files that the run turned out to read, such as data cards."""
        self._stamps = stamps_of(self._session.project.inputs) | self._stamps

    def has_changed(self) -> bool:
        """Whether a file that bears on the result has changed since the last call."""
        now, found = self._scan()
        changed = {path for path, _ in now.items() ^ self._stamps.items()}
        self._stamps = now
        return any(self._matters(path, found.get(path)) for path in changed)

    def _matters(self, path: str, found: Target | None) -> bool:
        """Whether a change calls for a run. One to a file that is no spec or input does not."""
        session = self._session
        if not found or path in session.inputs:
            return True
        [done] = Job(replace(session.request, fix=False), session.project).run([found])
        return not (isinstance(done, Checked) and done.report.unrelated)

    def _scan(self) -> tuple[Stamps, dict[str, Target]]:
        """The stamp of each file that a run reads, and those of them that were found in folders."""
        request, project = self._session.request, self._session.project
        try:
            every, _ = request.targets(project)
            targets = {target.path or "": target for target in every}
        except BenchlintError:
            targets = {name: Target(name, name) for name in request.named_paths}
        stamps = stamps_of({*targets, *project.inputs})
        return stamps, {path: target for path, target in targets.items() if target.is_found}
