"""What a workbook is about: a matrix or a comparison, its settings, and its findings."""
