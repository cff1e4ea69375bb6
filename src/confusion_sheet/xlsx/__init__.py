"""Turns the sheets into a file with openpyxl."""
