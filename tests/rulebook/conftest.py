import pytest
from rulebook.world import World, maker


@pytest.fixture
def make_world(tmp_path):
    yield from maker(World, tmp_path)
