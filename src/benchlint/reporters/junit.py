"""JUnit XML: a suite for each file, and a case for each finding."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from benchlint.core.findings import Report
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


def _suite(report: Report) -> Element:
    """Make a file's suite. A finding is a failure only if it fails the run, as in the exit code."""
    file = printable(report.file)
    suite = Element("testsuite", name=file)
    for finding in report.findings:
        name = printable(f"{finding.rule} at {finding.line}:{finding.column}")
        case = SubElement(
            suite, "testcase", name=name, classname=file, file=file, line=str(finding.line)
        )
        if report.is_failed_by(finding):
            detail = SubElement(
                case, "failure", message=printable(finding.message), type=finding.level
            )
        else:
            detail = SubElement(case, "system-out")
        lines = [f"{finding.place}: {finding.level}: {finding.message}", finding.help]
        detail.text = "\nhelp: ".join(printable(line) for line in lines if line)
    if not report.findings:
        SubElement(suite, "testcase", name="benchlint", classname=file, file=file)
    suite.set("tests", str(len(suite)))
    suite.set("failures", str(sum(map(report.is_failed_by, report.findings))))
    return suite
