"""Figures as text: for a terminal, a program or a notebook."""
