"""LTI 1.3: launches from an LMS, its class list, and the totals that go back to it."""
