"""A rule's `at`, `message`, `help` and `fix`, parsed for one clause of its assertion."""

from collections.abc import Sequence
from functools import lru_cache

from benchlint.core.phrases import plain
from benchlint.core.values import MISSING
from benchlint.expr.parser import parse
from benchlint.expr.references import References
from benchlint.expr.syntax import Node
from benchlint.expr.template import parse_template
from benchlint.rules.functions.messages import Phrase
from benchlint.rules.rule import Rule


class Template:
    """Text with expressions in it."""

    def __init__(self, pieces: Sequence[str | Node]) -> None:
        self._pieces = pieces
        self.expressions = [piece for piece in pieces if not isinstance(piece, str)]
        nodes = [node for tree in self.expressions for node in tree.descendants()]
        self.describes_any_clause = any(node.function in ("why", "absent") for node in nodes)
        self._literals = {node.value for node in nodes if node.kind == "literal"}

    def filled(self, references: References) -> str | None:
        """Return the text, or None if it needs a value that is missing."""
        words = []
        for piece in self._pieces:
            if isinstance(piece, str):
                words.append(piece)
            elif (value := references.evaluate(piece)) is MISSING or value is None:
                return None
            elif isinstance(value, Phrase) or (isinstance(value, str) and value in self._literals):
                # Only values from a spec are cut short, not what a function or the rule wrote.
                words.append(value)
            else:
                words.append(plain(value))
        return "".join(words).strip()


class Wording:
    """The expressions see the names of `let`, and the variables of the assertion's loops."""

    def __init__(self, rule: Rule, clause: Node) -> None:
        own = {node.text: node for node in clause.descendants() if node.kind == "variable"}
        every = {node.text: node for node in rule.asserted.descendants() if node.kind == "variable"}
        # Where two loops share a name, the clause's own is the one that is meant.
        names = every | own | rule.names
        fix = rule.fix or {}
        self.is_in_loop = bool(own)
        self.at = parse(rule.at, names) if rule.at else None
        self.message = Template(parse_template(rule.message, lambda text: parse(text, names)))
        self.help = Template(parse_template(rule.help, lambda text: parse(text, names)))
        self.replacement = Template([parse(fix.get("value", "null"), names)])
        self.is_safe = parse(fix.get("safe") or "false", names)


wording_of = lru_cache(maxsize=4096)(Wording)
