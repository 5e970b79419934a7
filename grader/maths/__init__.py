"""Exact values, and how they are written down."""
