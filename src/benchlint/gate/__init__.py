"""Measured results against a spec's limits."""
