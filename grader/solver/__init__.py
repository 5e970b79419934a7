"""Grading code against hidden pytest cases."""
