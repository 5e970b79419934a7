"""The confined worker and its wire format."""
