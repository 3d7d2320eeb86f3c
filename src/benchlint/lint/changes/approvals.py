"""The waivers that a change adds: approvals of the change, and waivers with no reason."""

from collections.abc import Callable, Hashable, Iterator

from benchlint.core.findings import Problem
from benchlint.core.phrases import show
from benchlint.core.values import grouped
from benchlint.lint.waivers import Waiver


def approvals(old: list[Waiver], new: list[Waiver]) -> set[Waiver]:
    """The waivers that give a reason which the earlier file lacks."""
    # An approval is still the old one if only its line's value, its place or its rules changed.
    added = _not_in(
        _approving_comments(old),
        _approving_comments(new),
        lambda each: (each.reason, each.code),
        lambda each: (each.reason, each.code.partition(":")[0]),
        lambda each: each.reason,
    )
    comments = {(each.line, each.reason) for each in added}
    return {each for each in new if (each.line, each.reason) in comments}


def _approving_comments(waivers: list[Waiver]) -> list[Waiver]:
    """One waiver for each comment that could approve a change, however many rules it names."""
    able = (each for each in waivers if each.reason and (each.is_of_changes or each.name == "ALL"))
    return list({(each.line, each.reason): each for each in able}.values())


def unexplained_waivers(old: list[Waiver], new: list[Waiver]) -> Iterator[Problem]:
    bare = [each for each in new if each.name and not each.reason and not each.is_of_changes]
    for waiver in _not_in(
        old,
        bare,
        lambda each: (each.name, each.code),
        lambda each: (each.name, each.reason, each.code.partition(":")[0]),
        lambda each: (each.name, each.reason),
    ):
        message = f"this waiver of {show(waiver.name)} was not here before, and gives no reason"
        help = f"say why after the brackets: `# benchlint: ignore[{waiver.name}] the reason`"
        yield Problem("CHANGE.WAIVER", message, waiver.span, help)


def _not_in(
    old: list[Waiver], new: list[Waiver], *likenesses: Callable[[Waiver], Hashable]
) -> list[Waiver]:
    """The new waivers that match no old one. Each `likeness` in turn gives a key to match by."""
    for likeness in likenesses:
        unclaimed = grouped((likeness(waiver), waiver) for waiver in old)
        new = [each for each in new if not ((same := unclaimed.get(likeness(each))) and same.pop())]
        old = [waiver for same in unclaimed.values() for waiver in same]
    return new
