"""A linter and release gate for the robustness and metrology block of benchmark specs."""

__version__ = "0.2.1"
__all__ = ["BenchlintError", "Cell", "Decision", "Finding", "Protocol", "Report", "check", "load"]

# Importing `typing` for this would take longer than all the rest of `import benchlint`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from benchlint.api.library import Decision, Finding, Protocol, Report, check, load
    from benchlint.core.errors import BenchlintError
    from benchlint.exports.plain import Cell
else:

    def __getattr__(name: str) -> object:
        """Import the library on first use."""
        if name not in __all__:
            raise AttributeError(f"module 'benchlint' has no attribute {name!r}")
        from benchlint.api import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
