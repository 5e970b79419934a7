"""YAML to checked, frozen records, and the expression language."""
