"""One rule: its definition, and its expressions compiled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from benchlint.expr.compiler import Compiler
from benchlint.expr.functions import FUNCTIONS, TIME_LIMITED
from benchlint.expr.parser import bind, unbound
from benchlint.expr.runtime import Evaluator
from benchlint.expr.syntax import Node
from benchlint.rules.definition import Definition
from benchlint.rules.functions import DOMAIN_FUNCTIONS
from benchlint.rules.trees import stored_tree

COMPILER = Compiler(FUNCTIONS | DOMAIN_FUNCTIONS)
_USERS_COMPILER = Compiler({**COMPILER.functions, **TIME_LIMITED})

# The names and expressions of a `let`, in the order of their use.
_Let = tuple[tuple[str, str], ...]
_Reader = Callable[[str], Node]


@lru_cache(maxsize=1024)
def _parsed(expression: str, let: _Let, read: _Reader) -> Node:
    """Parse an expression once, as rules often share their `if` or `let` through an anchor."""
    return bind(read(expression), _names(let, read))


@lru_cache(maxsize=1024)
def _names(let: _Let, read: _Reader) -> dict[str, Node]:
    names: dict[str, Node] = {}
    for name, expression in let:
        names[name] = replace(bind(read(expression), names), is_shared=True)
    return names


@dataclass(eq=False, repr=False)
class Rule(Definition):
    """A definition that has been checked, with the file that it came from."""

    file: str = ""
    is_built_in: bool = False
    # The functions that `if` and `assert` call, and `$` if they read from the top. It is worked out
    # on loading, so that a run parses only the rules that select something.
    uses: Sequence[str] = ("$",)

    @property
    def family(self) -> str:
        return self.id.partition(".")[0]

    @property
    def is_always_on(self) -> bool:
        """Whether it is an error that makes other rules skip, which nothing may hide."""
        return self.native and self.always_on and self.level == "error"

    @property
    def summary(self) -> str:
        return self.title or f"{' and '.join(self.when)} asserts {self.assertion}"

    @cached_property
    def default_help(self) -> str | None:
        if self.one_of or self.spelt_like:
            return self.reason or None
        return self.reason or f"the rule asserts `{' '.join(self.assertion.split())}`"

    @property
    def compiler(self) -> Compiler:
        return COMPILER if self.is_built_in else _USERS_COMPILER

    @cached_property
    def applies(self) -> Evaluator | None:
        return self.compiler.condition(self._tree(self.guard)) if self.guard else None

    @cached_property
    def holds(self) -> Evaluator:
        return self.compiler.condition(self.asserted)

    @cached_property
    def asserted(self) -> Node:
        return self._tree(self.assertion or "true")

    def _tree(self, expression: str) -> Node:
        return _parsed(expression, tuple(self.let.items()), self._reader)

    @property
    def names(self) -> dict[str, Node]:
        """The tree of each name of `let`."""
        return _names(tuple(self.let.items()), self._reader)

    @property
    def _reader(self) -> _Reader:
        return stored_tree if self.is_built_in else unbound
