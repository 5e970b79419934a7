"""Doing one job for many students: in this process, on every core or on a cluster."""
