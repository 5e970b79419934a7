"""How a visitor has done in practice: kept in the database for a signed-in student, and otherwise in a cookie."""

import re
import secrets
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Literal

from flask import Response, after_this_request, g, request

from grader.files import fingerprint
from grader.generate.exercise import Exercise
from grader.web.links import STAFF
from grader.web.site import classroom, site

Outcome = Literal["right", "second", "missed"]
"""Right at the first try, right at the second, or neither."""

_COOKIE = "betahat-practice"
_KEPT_FOR = timedelta(days=365)
_MOST_IN_COOKIE = 400
_LETTERS: dict[str, Outcome] = {"R": "right", "S": "second", "M": "missed"}


def _is_student() -> bool:
    return g.person not in (None, STAFF)


def _short(id: str) -> str:
    return fingerprint(id.encode())[:7]


def _in_cookie() -> dict[str, str]:
    return dict(re.findall(r"([0-9a-f]{7})([RSM])", request.cookies.get(_COOKIE, "")))


def outcomes(exercises: Sequence[Exercise]) -> dict[str, str]:
    """The latest outcome of each of these exercises that has been practised, by id, with the most recent last."""
    ids = {_short(exercise.id): exercise.id for exercise in exercises}
    if _is_student():
        return {id: outcome for id, outcome in classroom().database.practice(g.person).items() if _short(id) in ids}
    return {ids[short]: _LETTERS[letter] for short, letter in _in_cookie().items() if short in ids}


def record(exercise: Exercise, outcome: Outcome) -> None:
    if _is_student():
        classroom().database.save_practice(g.person, exercise.id, outcome)
        return
    others = [short + letter for short, letter in _in_cookie().items() if short != _short(exercise.id)]
    value = "".join([*others[-_MOST_IN_COOKIE:], _short(exercise.id), outcome[0].upper()])

    @after_this_request
    def keep(response: Response) -> Response:
        is_secure = site().address.startswith("https:")
        response.set_cookie(_COOKIE, value, _KEPT_FOR, secure=is_secure, httponly=True, samesite="Lax")
        return response


def to_try_again(done: Mapping[str, str]) -> list[str]:
    """The ids of the exercises that were not right at the first try, with the longest ago first."""
    return [id for id, outcome in done.items() if outcome != "right"]


def in_order(exercises: Sequence[Exercise], just_done: str | None) -> list[Exercise]:
    """The exercises in the order to offer them: those missed, those not yet tried, the rest, and the one just done."""
    done = outcomes(exercises)
    again = to_try_again(done)

    def rank(exercise: Exercise) -> tuple[bool, int, bool, int]:
        place = again.index(exercise.id) if exercise.id in again else len(again)
        return exercise.id == just_done, place, exercise.id in done, secrets.randbits(32)

    return sorted(exercises, key=rank)
