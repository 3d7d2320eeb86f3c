"""The units that a spec can use, and the dimensions of the functions in its formulas."""

import math

import pytest
from support import MINIMAL, edited, write

PREFIXES = {
    "q": -30, "r": -27, "y": -24, "z": -21, "a": -18, "f": -15, "p": -12, "n": -9, "µ": -6, "m": -3, "c": -2, "d": -1,
    "da": 1, "h": 2, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18, "Z": 21, "Y": 24, "R": 27, "Q": 30,
}  # fmt: skip
SIZES = [
    *((f"1 {prefix}{name}", name, 10.0**power) for prefix, power in PREFIXES.items() for name in ("m", "s", "g", "Hz")),
    ("1 min", "s", 60), ("1 h", "s", 3_600), ("1 d", "s", 86_400), ("1 au", "m", 149_597_870_700),
    ("180°", "rad", math.pi), ("60′", "deg", 1), ("60 arcmin", "deg", 1), ("3600″", "deg", 1), ("60 arcsec", "arcmin", 1),
    ("1 ha", "m^2", 10_000), ("1 L", "cm^3", 1_000), ("1 t", "kg", 1_000), ("1 kt", "t", 1_000),
    ("1 kDa", "kg", 1.660539e-24), ("1 MeV", "J", 1.602177e-13), ("1 Np", "dB", 20 / math.log(10)), ("1 bel", "dB", 10),
    ("2 ktokens", "tokens", 2_000), ("120 words/min", "1/s", 2), ("1 Msteps", "steps", 1e6),
]  # fmt: skip


def shift_in(unit):
    return edited("severity: [1, 3, 5]", f"severity: [0.1, 0.3, 0.5], unit: {unit}", text=MINIMAL)


def test_each_unit_has_its_size(findings):
    rules = [
        f"  - {{id: SIZE.N{index}, when: $, level: error, message: '{quantity} is not {size} {unit}', "
        f"assert: \"abs(convert('{quantity}', '{unit}') / {size:e} - 1) < 1e-6\"}}\n"
        for index, (quantity, unit, size) in enumerate(SIZES)
    ]
    assert findings(MINIMAL, "--rules", write("sizes.yaml", "rules:\n" + "".join(rules))) == []


@pytest.mark.parametrize("unit", ["words", "tokens", "chars", "steps", "std", "sigma", "σ", "probability", "word", "arcmin"])  # fmt: skip
def test_a_shift_can_be_measured_in(findings, unit):
    assert findings(shift_in(unit)) == []


@pytest.mark.parametrize("unit", ["db", "ft", "pt", "yd", "rms", "mtokens", "dab", "furlongs"])
def test_a_prefix_does_not_make_a_unit_of(findings, unit):
    assert [rule for rule, _, _ in findings(shift_in(unit))] == ["SHIFT.UNIT_KNOWN"]


SYMBOLS = {"length": "m", "area": "m^2", "volume": "L", "time": "s", "speed": "km/h", "pure": "1"}
OF_PURE_NUMBERS = ["exp", "log", "ln", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh"]  # fmt: skip


@pytest.mark.parametrize(("formula", "dimension"), [
    ("sqrt(area)", "length"), ("sqrt(area * area)", "area"), ("sqrt(pure)", "pure"), ("sqrt(length)", None),
    ("sqrt(area, area)", None), ("abs(speed)", "speed"), ("min(time, time)", "time"), ("max(area, 0)", "area"),
    ("min(time, length)", None), ("max(length, length, area)", None),
    ("length ^ 3", "volume"), ("volume ^ ( 1 / 3 )", "length"), ("length ^ ( 1 + 1 )", "area"), ("length ^ ( 3 - 1 )", "area"),
    ("length ^ ( 2 * 1.5 )", "volume"), ("length * time ^ -1", "speed"), ("length ^ 0", "pure"), ("pure ^ pure", "pure"),
    ("length ^ pure", None), ("pure ^ length", None), ("length ^ ( 1 / 0 )", None),
    ("( length / time )", "speed"), ("( area / length * length )", "area"), ("2 * π * length", "length"),
    ("( ∫ speed d time )", "length"), ("( ∫ n_eff(ell) d ell )", "length"), ("speed(time)", "speed"), ("speed(unknown)", None),
    ("-length + length", "length"), ("length - time", None), ("unknown(pure)", None),
    *((f"{name}(length / length)", "pure") for name in OF_PURE_NUMBERS),
    *((f"{name}(length)", None) for name in OF_PURE_NUMBERS),
])  # fmt: skip
def test_a_formula_equals_only_a_symbol_of_its_dimension(findings, formula, dimension):
    symbols = ", ".join(f"{name}: {unit}" for name, unit in SYMBOLS.items())
    equations = "".join(f"    - {name} = {formula}\n" for name in SYMBOLS)
    text = f"metrology:\n  symbols: {{{symbols}}}\n  equations:\n{equations}"
    wrong = {marked.split()[0] for _, marked, _ in findings(text, "--select=METROLOGY.FORMULA_DIMENSION")}  # fmt: skip
    assert SYMBOLS.keys() - wrong == {dimension} - {None}


@pytest.mark.parametrize(("old", "finite", "too_large", "rule"), [
    ("p95: 0.03 s", "p95: 1e305 s", "p95: 1e308 s", "SPEC.DIMENSION"),
    ("epsilon: 0.004", "epsilon: 1/1e308", "epsilon: 1/1e999", "SPEC.TYPE"),
    ("window: 14d", f"window: {5 * 10**300}y", f"window: {5 * 10**300}y{2 * 10**302}w", "ONLINE.WINDOW_DURATION"),
], ids=["converted", "divisor", "sum"])  # fmt: skip
def test_a_number_that_overflows_is_refused(findings, old, finite, too_large, rule):
    assert findings(edited(old, finite), f"--select={rule}") == []
    assert [found[0] for found in findings(edited(old, too_large), f"--select={rule}")] == [rule]
