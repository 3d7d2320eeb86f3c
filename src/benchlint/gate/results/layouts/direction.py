"""Refuses an error rate that would be read as an accuracy, which makes the worst model the best."""

import re

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.core.spelling import skeleton
from benchlint.spec.scores import ACCURACY, Score

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\x00-\x7f]+")
_LOWER_IS_BETTER = re.compile(
    r".*(?:err(?:or)?s?(?:rate)?|loss(?:es)?)|[wct]er|m?ce|nll|xent|entropy|r?mse|mae|ppl|perplexity"
    r"|asr|eer|der|f[pn]r|f[ar]r|fool.*|ece|brier|misclass.*|wrong|incorrect|fail(?:ed|ures?)?|.*(?:错|误|损失).*"
)
_HIGHER_IS_BETTER = re.compile(r"acc|.*accuracy|correct|.*(?:准确|正确).*")


def refuse_wrong_direction(score: Score, text: str, shown: str) -> None:
    """Refuse a heading or a pattern whose `text` names something that runs against the score."""
    if skeleton(score.name) in skeleton(text) and score.name != ACCURACY.name:
        return
    words = [word.lower() for word in _WORD.findall(text[:200])]
    if "attacksuccess" in skeleton(text):
        words.append("asr")
    opposite = _LOWER_IS_BETTER if score.higher_is_better else _HIGHER_IS_BETTER
    if any(map(opposite.fullmatch, words)):
        kind = "an error rate or a loss" if score.higher_is_better else "an accuracy"
        raise BenchlintError(
            f"{show(shown)} names {kind}, but it would be read as {show(score.name)}",
            "say what is measured with `metrics.score` in the spec, and write "
            "`--column score=HEADING`; if the heading misleads, rename it",
        )
