"""Turns files into matrices."""
