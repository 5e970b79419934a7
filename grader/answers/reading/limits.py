"""The stated limits, which bound the time that any answer can take."""

CHARACTERS = 5000
NESTED_BRACKETS = 30
NESTED_OPERATIONS = 100
TOKENS_IN_A_VALUE = 1000
NUMBER_DIGITS = 1000
FORMULA_DIGITS = 10_000
