"""Lays a workbook out as plain data: formulas, each with its result."""
