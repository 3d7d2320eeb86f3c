"""Quantities, durations and formulas. The only importer of pint."""
