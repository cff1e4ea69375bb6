"""Matrices and their figures, with no file in sight."""
