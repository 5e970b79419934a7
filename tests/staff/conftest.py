import pytest
from staff.office import Office


@pytest.fixture
def make_office(tmp_path):
    made = []

    def make(*args, **options):
        (tmp_path / "course").mkdir()
        made.append(Office(tmp_path / "course", *args, **options))
        return made[0]

    yield make
    for office in made:
        office.stop()
