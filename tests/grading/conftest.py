import pytest
from classroom import Classroom


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.generate()
    return room
