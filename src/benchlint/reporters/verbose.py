"""`--verbose`: the rules that did not run or matched nothing, and the files skipped."""

from benchlint.reporters.painter import Painter, page
from benchlint.reporters.run import Run


def render_verbose(run: Run, paint: Painter) -> str:
    idle = {id for id, rule in run.rules.items() if not rule.native} - run.matched - run.skipped
    sections = {
        "Rules that matched nothing": sorted(idle),
        "Rules that are turned off": sorted(run.known_rules.keys() - run.rules.keys()),
        "Rules that were skipped, because a value could not be read": [
            f"{id} in {report.file}" for report in run.reports for id in sorted(report.skipped)
        ],
        "Files that could not be read, so no rule ran": [
            report.file for report in run.reports if not report.readable
        ],
        "Files that are not specs": run.unrelated,
    }
    lines = ["", f"{paint('Rules that matched something:', 'bold')} {len(run.matched):,}"]
    for heading, items in sections.items():
        if items:
            lines += [paint(f"{heading}:", "bold"), *(f"  {paint(item)}" for item in items)]
    return page(lines)
