"""Functions for rules that compare a spec with its data card."""

from typing import Any

from benchlint.core.values import MISSING
from benchlint.expr.functions import ANY, TEXT, Complaint, Complaints, Function, check
from benchlint.expr.runtime import Scope, remembered
from benchlint.spec.data_card import DataCardError, read_coverage


@remembered
def _card(scope: Scope, path: str) -> dict[str, Any] | Complaint:
    """Return a card's coverage, or why it cannot be read."""
    try:
        return read_coverage(scope.source, path)
    except DataCardError as error:
        return Complaint(str(error))


def _card_complaint(scope: Scope, path: str) -> Complaints:
    card = _card(scope, path)
    return [card] if isinstance(card, Complaint) else ()


def _card_coverage(scope: Scope, path: Any) -> Any:
    card = _card(scope, path) if type(path) is str else MISSING
    return MISSING if isinstance(card, Complaint) else card


CARD_FUNCTIONS = {
    "is_data_card": check(_card_complaint, TEXT, scoped=True),
    "card_coverage": Function(_card_coverage, (ANY,), scoped=True),
}
