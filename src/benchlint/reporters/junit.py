"""JUnit XML: a suite for each file, and a case for each finding."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from benchlint.core.findings import Finding, Report
from benchlint.core.phrases import printable
from benchlint.reporters.run import Run


def render(run: Run) -> str:
    root = Element("testsuites", name="benchlint")
    root.extend(map(_suite, run.checked))
    for refusal in (printable(each.message) for each in run.refusals):
        suite = SubElement(root, "testsuite", name="benchlint", tests="1", errors="1")
        SubElement(SubElement(suite, "testcase", name=refusal), "error", message=refusal)
    return as_xml(root)


def as_xml(root: Element) -> str:
    """Add up the suites' totals, and write ASCII with no `##[command]` for a CI runner."""
    for total in "tests", "failures", "errors":
        root.set(total, str(sum(int(suite.get(total, 0)) for suite in root)))
    indent(root)
    body = tostring(root, "us-ascii").decode().replace("##", "#&#35;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def suite_of(name: str, cases: Iterable[Element]) -> Element:
    suite = Element("testsuite", name=name)
    suite.extend(cases)
    suite.set("tests", str(len(suite)))
    suite.set("failures", str(len(suite.findall("*/failure"))))
    return suite


def _suite(report: Report) -> Element:
    file = printable(report.file)
    cases = [_case(finding, file, report.is_failed_by(finding)) for finding in report.findings]
    clean = Element("testcase", name="benchlint", classname=file, file=file)
    return suite_of(file, cases or [clean])


def _case(finding: Finding, file: str, fails: bool) -> Element:
    """A finding is a failure only if it fails the run, as in the exit code."""
    name = printable(f"{finding.rule} at {finding.line}:{finding.column}")
    case = Element("testcase", name=name, classname=file, file=file, line=str(finding.line))
    if fails:
        detail = SubElement(case, "failure", message=printable(finding.message), type=finding.level)
    else:
        detail = SubElement(case, "system-out")
    lines = [f"{finding.place}: {finding.level}: {finding.message}", finding.help]
    detail.text = "\nhelp: ".join(printable(line) for line in lines if line)
    return case
