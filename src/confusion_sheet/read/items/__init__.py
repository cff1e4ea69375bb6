"""Counts lists of items."""
