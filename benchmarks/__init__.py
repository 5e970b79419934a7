"""Timings of every feature, beside its peers. `make bench` runs them all."""
