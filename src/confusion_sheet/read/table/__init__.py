"""Finds the matrix in another tool's table."""
