"""Edits to the text of a spec."""
