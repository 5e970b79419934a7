"""Sheets and solutions as PDF, typeset by Typst, which the extra `pdf` installs."""
