import pytest
from rulebook.world import maker
from staff.office import Office


@pytest.fixture
def make_office(tmp_path):
    yield from maker(Office, tmp_path)
