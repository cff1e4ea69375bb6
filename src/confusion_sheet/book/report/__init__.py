"""The Report sheet, on a grid of narrow columns that each section divides in its own way."""
