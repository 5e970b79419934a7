import pytest
from rulebook.world import World


@pytest.fixture
def make_world(tmp_path):
    made = []

    def make(*args, **options):
        (tmp_path / "course").mkdir()
        made.append(World(tmp_path / "course", *args, **options))
        return made[0]

    yield make
    for world in made:
        world.stop()
