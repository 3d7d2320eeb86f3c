"""The functions that rules can call, beyond those of the expression language."""

from benchlint.rules.functions.cards import CARD_FUNCTIONS
from benchlint.rules.functions.messages import MESSAGE_FUNCTIONS
from benchlint.rules.functions.metrics import METRIC_FUNCTIONS
from benchlint.rules.functions.shifts import SHIFT_FUNCTIONS
from benchlint.rules.functions.spec import SPEC_FUNCTIONS
from benchlint.rules.functions.units import UNIT_FUNCTIONS
from benchlint.rules.functions.words import WORD_FUNCTIONS

DOMAIN_FUNCTIONS = (
    CARD_FUNCTIONS
    | MESSAGE_FUNCTIONS
    | METRIC_FUNCTIONS
    | SHIFT_FUNCTIONS
    | SPEC_FUNCTIONS
    | UNIT_FUNCTIONS
    | WORD_FUNCTIONS
)
