"""A linter and release gate for the robustness and metrology block of benchmark specs."""

__version__ = "0.1.0"
