"""Coverage-guided fuzzing: pip install atheris; python tests/fuzz.py TARGET -max_total_time=180"""

import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["benchlint"]):
    from benchlint.core.source import Source
    from benchlint.core.steps import finish
    from benchlint.expr.checker import check
    from benchlint.expr.functions import BOOLEAN
    from benchlint.expr.parser import parse
    from benchlint.expr.runtime import Scope
    from benchlint.expr.syntax import ExpressionError
    from benchlint.lint.engine import check_bytes
    from benchlint.lint.fixer import fix
    from benchlint.rules.plan import Plan
    from benchlint.rules.rule import COMPILER, Rule
    from benchlint.rules.ruleset import Ruleset
    from benchlint.spec.alerts import AlertError, parse_alert
    from benchlint.units.dimensions import common_dimension
    from benchlint.units.durations import parse_duration
    from benchlint.units.formulas import parse_formula
    from benchlint.units.quantities import convert
    from benchlint.units.registry import UnitError

RULESET = Ruleset.load()
SPECS = [
    path.read_text("utf-8") for path in (Path(__file__).parents[1] / "examples").glob("*.yaml")
]
DOCUMENT = check_bytes("", max(SPECS, key=len).encode(), None, RULESET)[1].blocks[0].data


def spec(text):
    fix(*check_bytes("spec.yaml", text.encode(), None, RULESET), RULESET, unsafe=True)


def expression(text):
    with suppress(ExpressionError):
        check(parse(text), COMPILER.functions, BOOLEAN)
        selectors = ["$.robustness.*", "$.robustness.adversarial.*"]
        finish(Plan([Rule("A", "error", selectors, text)]).run(Scope(DOCUMENT, Source("", ""))))


def quantity(text):
    for read in parse_duration, lambda text: convert(text, "ms"):
        with suppress(UnitError):
            read(text)


def formula(text):
    with suppress(UnitError):
        common_dimension(parse_formula(text), lambda name: None)


def alert(text):
    with suppress(AlertError):
        parse_alert(text)


SUITE = """\
tasks:
  - id: a
    robustness: &r
      metrics: {primary: [轻，重], score:WER}
      thresholds:
      drop_rel_max:\t1e-3
  - {id: a, robustnes: *r, metrology: {units: SI}}
"""
SEEDS = {
    spec: [
        *SPECS,
        "metrology:{units:SI, a:[b:c], d: &e f}\nrobustness:\nthresholds:\n<<: *e\n",
        SUITE,
    ],
    expression: [rule.assertion for rule in RULESET.rules.values() if rule.assertion],
    quantity: ["1h30m", "P1DT2H", "<=2.5e3 km/(h·m⁻¹)^2", "8/255 per min", "5 %"],
    formula: [
        "T_arr = ( 1 / c_ref ) * ( ∫ n_eff d ell )",
        "sqrt(ell^(4/2)) = max(ell, -0) * log(2)",
    ],
    alert: ["Δ_rel>=10% for 1h30m", "latency_ms.p99 ≥ 0.2 s for 90 min"],
}

if __name__ == "__main__":
    target = {each.__name__: each for each in SEEDS}[sys.argv.pop(1)]
    with TemporaryDirectory() as corpus:
        for index, seed in enumerate(SEEDS[target]):
            Path(corpus, str(index)).write_text(seed, "utf-8")
        atheris.Setup([*sys.argv, corpus], lambda data: target(data.decode(errors="ignore")))
        atheris.Fuzz()
