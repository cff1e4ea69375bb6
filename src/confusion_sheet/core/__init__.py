"""Counts, labels and items, with no file and no statistic in sight."""
