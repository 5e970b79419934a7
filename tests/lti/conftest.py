import pytest
from lti.campus import Campus
from lti.small_lms import SmallLms

from grader.lti import client, connection
from grader.lti.sending import TotalsSender

_keys = {}


def _key_checked_once(private):
    """Checking an RSA key is slow, and every course here has the same."""
    text = (private / "lti-key.pem").read_text()
    return _keys.get(text) or _keys.setdefault(text, client.SigningKey(private))


@pytest.fixture
def lms():
    platform = SmallLms()
    yield platform
    platform.stop()


@pytest.fixture
def make_campus(tmp_path, lms, monkeypatch):
    """Totals are sent only when a test asks for a round, unless it wants the `thread`."""
    made = []
    monkeypatch.setattr(connection, "SigningKey", _key_checked_once)

    def make(*args, thread=False, **options):
        if not thread:
            monkeypatch.setattr(TotalsSender, "start", lambda sender: None)
        made.append(Campus(tmp_path / "course", lms, *args, **options))
        return made[0]

    yield make
    for campus in made:
        campus.stop()


@pytest.fixture
def campus(make_campus):
    return make_campus()
