"""A small, seeded run of benchmarks/follow_through.py."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

measure = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/follow_through.py")))


@pytest.fixture(scope="module")
def bank():
    return measure.bank(4)


def test_a_classmates_keys_earn_little(bank):
    assert measure.followed_share(script for variants in bank.values() for script in measure.copied(variants)) < 0.02


@pytest.mark.parametrize("filler", ["1", "2", "1e9", "1e-9", "identity"])
def test_answers_fixed_in_advance_earn_almost_nothing(bank, filler):
    assert measure.followed_share((first, measure.fixed(first, filler)) for first, *_ in bank.values()) <= 0.01


@pytest.mark.parametrize("id", ["normal-equations", "line-from-data", "write-fitted-equation", "coefficient-t-test"])
def test_a_slip_in_one_part_is_paid_for_once(bank, id):
    variant = bank[id][0]
    scripts = [(answers, variant.mark(answers).parts.values()) for _, answers in measure.honest(variant)]
    assert [answers for answers, parts in scripts if sum(not part.credit for part in parts) > 1] == []
    assert any(part.followed for _, parts in scripts for part in parts)
