"""Workbooks with a log: one row for each item, from which everything else is counted."""
