"""A class: its roster, assignments, issued sheets, submissions and marks."""
