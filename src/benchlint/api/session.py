"""One check of files and folders: find the files, check them, and apply the baselines."""

import os
from collections.abc import Callable, Iterable, Sequence

from benchlint.api.job import Checked, Job, Result
from benchlint.api.request import Request
from benchlint.core.errors import BenchlintError
from benchlint.core.files import ancestors, relative_path, repository_of
from benchlint.core.findings import Report
from benchlint.project.settings import Project
from benchlint.project.targets import Target
from benchlint.reporters.run import Run

# Does a job on each target, and gives the results in their order.
Runner = Callable[[Job, Sequence[Target]], Iterable[Result]]


class Session:
    """Runs one request. The command line and the library both check through this."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.project = Project(request)
        # The paths of what the run found to be specs.
        self.specs: set[str] = set()
        self._job = Job(request, self.project)
        self._checked: dict[Target, Checked] = {}
        self._refusals: list[BenchlintError] = []

    @property
    def inputs(self) -> set[str]:
        """The specs that the run checked, and the files that they depend on."""
        return self.specs | self.project.inputs

    def run(self, runner: Runner = Job.run) -> Run:
        every, folders = self.request.targets(self.project)
        targets = [each for each in every if each.is_stdin or not self._job.leaves_out(each)]
        deletions = self._read_history(targets, folders)
        self._check(targets, runner)
        if self.request.skip_unrelated:
            self._check(self._dependants(every), runner)
        elif not self._refusals:
            self._refusals += folders_without_specs(folders, self.specs)
        rulesets = (self.project.settings_for(target.path).ruleset for target in self._checked)
        return Run(
            self._with_baselines(folders) + deletions,
            list({id(ruleset): ruleset for ruleset in rulesets}.values()),
            self.request.unsafe_fixes,
            self._refusals,
            excluded=len(every) - len(targets),
            diff="".join(done.diff for done in self._checked.values()),
            content=b"".join(done.content for done in self._checked.values()),
        )

    def _read_history(self, targets: list[Target], folders: dict[str, str]) -> list[Report]:
        """Give the job each file's earlier version, and return a report on each deleted spec."""
        if not self.request.against:
            return []
        from benchlint.project.history import History

        history = History(self.request.against, targets, list(folders), self.project)
        self._job.versions = history.versions
        reports = []
        for path, version in sorted(history.deleted.items()):
            ruleset, fail_on, _ = self.project.settings_for(path)
            report = version.read().deletion(relative_path(path), ruleset)
            if not report.unrelated:
                reports.append(report._replace(fail_on=fail_on))
        return reports

    def _dependants(self, named: list[Target]) -> list[Target]:
        """The specs that depend on a named file that is not a spec, or on a staged deletion."""
        changed = {each.path for each in named if each.path and not each.is_found} - self.specs
        if self.request.hook and (top := repository_of(os.getcwd())):
            from benchlint.project.git import staged_deletions

            changed |= staged_deletions(top)
        if not changed or self.request.reads_stdin:
            return []
        from benchlint.api.dependants import dependants_of

        dependants = dependants_of(changed, self.project)
        return [each for each in dependants if each.path not in self.specs]

    def _check(self, targets: list[Target], runner: Runner) -> None:
        request, project = self.request, self.project
        # Before any file is touched, so that bad config or a bad baseline stops the whole run.
        for path in {project.settings_for(target.path).baseline for target in targets}:
            if path:
                project.baseline(path, may_be_new=request.update_baseline)
            elif request.update_baseline:
                help = "name it with `--baseline FILE`, or with `baseline` in the config"
                raise BenchlintError("`--update-baseline` needs a baseline file", help)
        for target, result in zip(targets, runner(self._job, targets), strict=True):
            if isinstance(result, BenchlintError):
                self._refusals.append(result)
                continue
            if result.refusal:
                self._refusals.append(result.refusal)
            if not result.report.unrelated:
                self.specs.add(target.path or "")
            if not (result.report.unrelated and target.is_dependant):
                self._checked[target] = result
            project.inputs.update(result.data_cards)

    def _with_baselines(self, folders: dict[str, str]) -> list[Report]:
        reports = []
        updated = {}
        for target, done in self._checked.items():
            report, (ruleset, _, path) = done.report, self.project.settings_for(target.path)
            if path and target.path:
                baseline = self.project.baseline(path)
                if self.request.update_baseline:
                    baseline.record(target.path, report, ruleset)
                    updated[path] = baseline
                report = baseline.hide_known(target.path, report, ruleset)
            elif self.request.baseline or self.request.update_baseline:
                help = "name it with `--stdin-filename`"
                raise BenchlintError("a baseline needs to know which file standard input is", help)
            reports.append(report)
        for baseline in updated.values():
            for folder in folders:
                baseline.forget_deleted(folder)
            baseline.save()
        return reports


def folders_without_specs(folders: dict[str, str], specs: set[str]) -> list[BenchlintError]:
    """A refusal for each folder with no spec, which is usually the wrong folder."""
    parents = set(map(os.path.dirname, specs)) if folders else ()
    holding = {above for parent in parents for above in ancestors(parent)}
    help = (
        "a spec is a .yaml, .yml or .json file with a `robustness` or `metrology` block; "
        "files that git ignores or the config leaves out are not read"
    )
    empty = [name for path, name in folders.items() if path not in holding]
    return [BenchlintError(f"there is no spec in {name}", help) for name in empty]
