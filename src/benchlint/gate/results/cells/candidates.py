"""Which models are gated, and which one is the reference."""

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import listing, show
from benchlint.core.spelling import did_you_mean
from benchlint.gate.evidence import ModelEvidence
from benchlint.gate.results.cells.collector import Collector
from benchlint.gate.results.cells.models import GatheredModel
from benchlint.gate.results.layouts.naming import folded


def candidates(results: Collector, only: str | None, reference: str | None) -> list[ModelEvidence]:
    """Return the models to gate. `only` is from `--model`, and `reference` is one to leave out."""
    if not only and not results.models:
        return [ModelEvidence(None)]
    models: dict[str | None, GatheredModel]
    models = {folded(only): model_named(results, only, "--model")} if only else dict(results.models)
    if reference:
        models.pop(folded(reference), None)
    if not models:
        message = f"the reference {show(reference)} is the only model, so there is none to gate"
        raise BenchlintError(message, "add the results of the model that is to be released")
    if None in models and len(models) > 1:
        raise BenchlintError(
            f"{results.nameless_file} names no model, but other results do",
            "add a `model` column, or say whose it is with `--set model=NAME`",
        )
    return [model.finish() for model in models.values()]


def reference_in_file(found: Collector, file: str, only: str | None) -> ModelEvidence:
    """Return the file's one model. Of several, `--model` picks the one of the same name."""
    models = list(found.models.values())
    if only and folded(only) in found.models:
        models = [found.models[folded(only)]]
    if len(models) > 1:
        names = listing((model.name for model in models), "and")
        raise BenchlintError(
            f"the reference {file} has several models: {names}",
            "name the file with the results, and give `--reference MODEL`",
        )
    reference = models[0].finish() if models else ModelEvidence(None)
    reference.name = reference.name or file
    return reference


def model_named(results: Collector, name: str, option: str) -> GatheredModel:
    if model := results.models.get(folded(name)):
        return model
    names = [model.name for model in results.models.values() if model.name]
    help = f"they have {listing(names, 'and')}" if names else "give them a column `model`"
    if option == "--reference":
        help += "; or give the path of a file that exists"
    message = f"the results have no model {show(name)}, which `{option}` names"
    raise BenchlintError(message, did_you_mean(name, names) or help)
