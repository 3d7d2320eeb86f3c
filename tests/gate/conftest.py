import json

import pytest
from support import write


@pytest.fixture
def gate(benchlint):
    """Keyword arguments are blocks of `robustness`, or `limits` and `significance` to add."""

    def call(results, *options, limits=(), significance=(), format="json", **blocks):
        robustness = {
            "shift_tests": [{"name": "fog", "severity": [1, 2]}],
            "thresholds": {"drop_rel_max": 0.1, "acc_robust_min": 0.7, **dict(limits)},
            "reporting": {
                "include_ci": True,
                "significance": {
                    "method": "bootstrap",
                    "B": 10000,
                    "alpha": 0.05,
                    **dict(significance),
                },
            },
        }
        for key, block in blocks.items():
            robustness[key] = robustness[key] | block if key == "reporting" else block
        spec = {"robustness": robustness, "metrology": {"units": "SI", "check_dim": True}}
        file = write("results.csv", results) if isinstance(results, str | bytes) else results
        return benchlint(
            "gate", write("spec.json", json.dumps(spec)), file, f"--format={format}", *options
        )

    return call
