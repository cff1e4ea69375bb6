"""Reads our own workbooks, in every format."""
