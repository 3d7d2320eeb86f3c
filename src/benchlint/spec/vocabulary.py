"""The words that fields are known to take, and other ways in which people spell them."""

import math
from functools import cache, lru_cache

from benchlint.core.patterns import regex
from benchlint.core.spelling import near_misses, skeleton
from benchlint.spec.scores import METRICS, SCORES

# The metrics that have a better direction. Those with no upper bound measure drift.
_JUDGED = [each for each in METRICS if each.spellings and each.higher_is_better is not None]

WORDS: dict[str, list[str]] = {
    "shift": ["snr_drop", "time_jitter", "spec_notch"],
    "unit": [
        *("dB", "ms", "fraction", "Hz", "%", "level", "ratio", "x", "px", "semitone"),
        *("words", "tokens", "chars", "steps", "std", "sigma", "probability"),
    ],
    "policy": ["additive-noise", "shuffle-window"],
    "noise": ["gaussian", "colored", "white", "pink", "brown"],
    "position": ["before_norm", "after_norm"],
    "boundary": ["reflect", "clamp", "wrap", "zero"],
    "mask": ["zero", "median"],
    "axis": ["device", "region", "season", "domain", "locale"],
    "split": ["val", "test", "dev", "eval", "valid", "validation"],
    "threat_model": ["whitebox", "blackbox", "transfer"],
    "norm": ["Linf", "L2", "L1"],
    # In use, but outside the chapter.
    "other_norm": ["L0"],
    "attack": ["pgd", "fgsm", "autoattack", "square"],
    "deployment": ["offline", "shadow", "production"],
    "metric": [metric.spellings[0] for metric in _JUDGED if metric.high < math.inf],
    "score": [score.name for score in SCORES],
    "curve": ["acc-vs-ε", "acc-vs-SNR", "acc-vs-mask", "acc-vs-severity"],
    "aggregate": ["worst", "shift_mean", "mean"],
    "decide_by": ["estimate", "interval"],
    "action": ["block", "warn"],
    "table_axis": ["shift", "severity", "metric"],
    "method": [
        *("bootstrap", "permutation", "t", "t-test", "bayes"),
        *("wilcoxon", "mcnemar", "clopper-pearson"),
    ],
    "correction": ["Holm-Bonferroni", "BH", "none"],
    "monitor": [metric.spellings[0] for metric in _JUDGED if metric.high == math.inf],
    "alert_severity": ["info", "low", "medium", "warning", "high", "critical"],
    "units": ["SI"],
    "delta_form": ["general", "factored"],
}

# Other spellings that draw no finding → the chapter's word.
_ACCEPTED = {
    **{other: metric.spellings[0] for metric in METRICS for other in metric.spellings[1:]},
    "acc-vs-eps": "acc-vs-ε",
    "acc-vs-epsilon": "acc-vs-ε",
    "holm": "Holm-Bonferroni",
    "Holm": "Holm-Bonferroni",
    "Holm–Bonferroni": "Holm-Bonferroni",
    "Clopper-Pearson": "clopper-pearson",
    "Clopper–Pearson": "clopper-pearson",
}

# Spellings that can mean only one word. They draw a finding with a safe fix.
_SYNONYMS = {
    skeleton(spelling): word
    for spelling, word in {
        **_ACCEPTED,
        **dict.fromkeys(("inf", "infinity", "∞", "L∞", "Linfty", "Linfinity"), "Linf"),
        "Benjamini-Hochberg": "BH",
    }.items()
}


# A suffix that tells several of one kind apart: `test2`, `testB`, `snr_drop_b`.
_NUMBERED = regex(r"(?<=[a-z])(?:[-_]?[0-9]+|[-_][a-zA-Z]|[A-Z])$")
_PLACEHOLDER = regex(
    r"(?is)[\s?._…-]*|\W*(to.?do|tb[acd]|fix.?me|x{3,}|placeholder|change.?me|fill.?(me.?)?in)\b.*"
    r"|\s*(<.*>|待定|待补充)\s*"
)
_SINGLE_STEP = regex("(f|n|r|rs|rand)?fgs?m|fastgradient.*|gradientsign.*")


def are_single_steps(methods: list[str]) -> bool:
    """Whether there are attack methods, and each is FGSM or one of its one-step variants."""
    return bool(methods) and all(
        _SINGLE_STEP.fullmatch(skeleton(method).replace("+", "")) for method in methods
    )


@lru_cache(maxsize=4096)
def is_placeholder(text: str) -> bool:
    """Whether text is empty, or only holds the place of a value: `TODO`, `???`, `<name>`."""
    return bool(_PLACEHOLDER.fullmatch(text))


def canonical(word: str) -> str:
    """The chapter's word for an accepted spelling. Any other word comes back unchanged."""
    return _ACCEPTED.get(word, word)


@lru_cache(maxsize=4096)
def respelled(word: str, kind: str) -> str | None:
    """The known word of which `word` is certainly another spelling: `Linf` for `l_inf`."""
    bare = skeleton(word)
    wanted = skeleton(_SYNONYMS.get(bare, bare))
    return next((known for known in WORDS[kind] if skeleton(known) == wanted), None)


@cache
def _spellings(kind: str) -> list[str]:
    """A vocabulary's words, and their accepted spellings."""
    return [*WORDS[kind], *(other for other in _ACCEPTED if _ACCEPTED[other] in WORDS[kind])]


@lru_cache(maxsize=4096)
def meant(word: str, kind: str) -> str | None:
    """The known word that `word` probably misspells. None if it is right or the author's own."""
    if word in _spellings(kind):
        return None
    if certain := respelled(word, kind):
        return certain
    guesses = near_misses(word, _spellings(kind), shortest=3 if kind == "split" else 4)
    return guesses[0] if guesses and _NUMBERED.sub("", word) not in WORDS[kind] else None
