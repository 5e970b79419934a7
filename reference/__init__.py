"""Exact least squares."""
