"""The models that some inputs name: which are gated, and which one is the reference."""

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import listing, show
from benchlint.core.spelling import did_you_mean
from benchlint.gate.evidence import ModelEvidence
from benchlint.gate.results.cells.models import GatheredModel
from benchlint.gate.results.layouts.naming import folded
from benchlint.gate.results.tables.table import Table
from benchlint.spec.protocol import Protocol


class Roster:
    def __init__(self, protocol: Protocol, only: str | None = None, reference: str = "") -> None:
        """Gather every model, or `only` that of `--model` and the one that is the `reference`."""
        self._protocol, self._only, self._reference = protocol, only, reference
        self._wanted = only and {folded(only), folded(reference)}
        # By the name in lower case.
        self.models: dict[str | None, GatheredModel] = {}
        self._nameless_file: str | None = None

    def model_of(self, written: str | None, table: Table, row: int) -> GatheredModel | None:
        """Return a row's model, or None if it is not wanted. Its name is still recorded."""
        name = self._only if written is None else written
        if name == "":
            return None
        key = name and folded(name)
        if key not in self.models:
            self.models[key] = GatheredModel(self._protocol, name)
            if name is None:
                self._nameless_file = table.file_of(row)
        return self.models[key] if not self._wanted or key in self._wanted else None

    def named(self, name: str, option: str) -> GatheredModel:
        if model := self.models.get(folded(name)):
            return model
        names = [model.name for model in self.models.values() if model.name]
        help = f"they have {listing(names, 'and')}" if names else "give them a column `model`"
        if option == "--reference":
            help += "; or give the path of a file that exists"
        message = f"the results have no model {show(name)}, which `{option}` names"
        raise BenchlintError(message, did_you_mean(name, names) or help)

    def candidates(self) -> list[ModelEvidence]:
        """Return the models to gate."""
        models = [self.named(self._only, "--model")] if self._only else list(self.models.values())
        if not models:
            return [ModelEvidence(None)]
        reference = self.models.get(folded(self._reference))
        models = [model for model in models if model is not reference]
        if not models:
            name = show(self._reference)
            message = f"the reference {name} is the only model, so there is none to gate"
            raise BenchlintError(message, "add the results of the model that is to be released")
        if self._nameless_file and len(models) > 1:
            raise BenchlintError(
                f"{self._nameless_file} names no model, but other results do",
                "add a `model` column, or say whose it is with `--set model=NAME`",
            )
        return [model.finish() for model in models]

    def as_reference(self, file: str, only: str | None) -> ModelEvidence:
        """Return a reference file's model. Of several, `--model` picks the one of its name."""
        same = only and self.models.get(folded(only))
        models = [same] if same else list(self.models.values())
        if len(models) > 1:
            names = listing((model.name for model in models), "and")
            raise BenchlintError(
                f"the reference {file} has several models: {names}",
                "name the file with the results, and give `--reference MODEL`",
            )
        reference = models[0].finish() if models else ModelEvidence(None)
        reference.name = reference.name or file
        return reference
