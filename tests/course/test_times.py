from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.times import day_comes_first, parse_time
from grader.errors import UserError

NEW_YORK = ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    "text",
    [
        "2027-02-13 17:00",
        " 2027-02-13  17:00:00 ",
        "2027-02-13T17:00:00.250",
        "2027-02-13T22:00:00Z",
        "2027-02-13T23:00+01:00",
        "2027-02-13 17:00:00 -0500",
        "2027-02-13 22:00 UTC",
        "2027-02-13 23:00 Europe/Paris",
        "2027/02/13 5:00:00 PM EST",
        "2027/02/13 11:00:00 PM GMT+1",
        "2027/02/14 3:30:00 AM GMT+5:30",
        "2027-02-13 10:00 AoE",
        "2/13/2027 17:00:00",
        "2/13/27 5:00\u202fPM",
        "13/02/2027 17:00",
        "13.02.2027, 17:00",
        "13.02.2027 17.00",
        "13-Feb-27 17:00",
        "13 Feb 2027 5pm",
        "13 February 2027 17h00",
        "Saturday, 13 February 2027, 5:00 PM",
        "Feb 13, 2027 at 5pm",
        "February 13th, 2027 5.00 p.m.",
        "5pm on the 13th of February 2027",
        "17:00 13 Feb 2027",
        "Sat, 13 Feb 2027 22:00:00 GMT",
        "Sat Feb 13 17:00:00 EST 2027",
        "20270213T170000",
    ],
)
def test_spellings_of_one_moment(text):
    assert parse_time(text, NEW_YORK) == datetime(2027, 2, 13, 22, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2027-02-01", "2027-02-01T23:59:59-05:00"),
        ("1 August 2027", "2027-08-01T23:59:59-04:00"),
        ("13.02.2027", "2027-02-13T23:59:59-05:00"),
        ("Sat 13.02.27", "2027-02-13T23:59:59-05:00"),
        ("03/03/2027 12:05 am", "2027-03-03T00:05:00-05:00"),
        ("2027-02-01 12:05 pm", "2027-02-01T12:05:00-05:00"),
        ("2027-02-01 noon", "2027-02-01T12:00:00-05:00"),
        ("2027-02-01 24:00", "2027-02-02T00:00:00-05:00"),
        ("2027-03-14 17:00", "2027-03-14T17:00:00-04:00"),
    ],
)
def test_days_and_edges_of_the_clock(text, moment):
    assert parse_time(text, NEW_YORK).isoformat() == moment


@pytest.mark.parametrize(
    "text",
    ["", "soon", "17:00", "Feb 1", "2027-02-30", "2027-02-01 25:00", "2027-02-01 17", "46419.7", "2027-02-01 midnight"],
)
def test_what_is_not_a_whole_time_is_refused(text):
    with pytest.raises(UserError, match="2027-02-01 17:00"):
        parse_time(text, NEW_YORK)


def test_day_and_month_are_not_guessed():
    with pytest.raises(UserError, match="2027-02-01 or 2027-01-02"):
        parse_time("01/02/2027 17:00", NEW_YORK)


@pytest.mark.parametrize(
    ("column", "order"),
    [
        (["01/02/2027", "13/02/2027 9:00"], True),
        (["01/02/2027", "2/13/2027", ""], False),
        (["01/02/2027", "2027-02-13"], None),
        (["13/02/2027", "02/13/2027"], None),
    ],
)
def test_one_clear_row_settles_a_column(column, order):
    assert day_comes_first(column) is order


def test_a_zone_name_with_several_meanings_needs_the_course_to_be_there():
    assert parse_time("2027-02-01 17:30 IST", ZoneInfo("Asia/Kolkata")) == datetime(2027, 2, 1, 12, tzinfo=UTC)
    with pytest.raises(UserError, match="offset"):
        parse_time("2027-02-01 17:30 IST", NEW_YORK)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.sampled_from(["%Y-%m-%d %H:%M:%S", "%d/%m/%Y %H:%M:%S", "%A, %d %B %Y, %I:%M:%S %p", "%b %d %Y %H:%M:%S"]),
)
def test_any_written_time_reads_back(moment, form):
    assert parse_time(moment.strftime(form), ZoneInfo("UTC"), True) == moment.replace(microsecond=0, tzinfo=UTC)


@given(st.lists(st.sampled_from([*"0129/-.:+ TZ²", "2027", "9999-12-31", "pm", "Feb", "a/b", "17:00"]), max_size=12))
def test_any_text_is_a_time_or_a_message(pieces):
    try:
        assert parse_time("".join(pieces), NEW_YORK).tzinfo is NEW_YORK
    except UserError as error:
        assert "Write" in error.message


@pytest.mark.parametrize(
    "text",
    [
        "Mittwoch, 7. Juli 2027, 17:08",
        "mercredi 7 juillet 2027, 17:08",
        "miércoles, 7 de julio de 2027, 17:08",
        "mercoledì, 7 luglio 2027, 17:08",
        "quarta-feira, 7 de julho de 2027 às 17:08",
        "woensdag, 7 juli 2027, 17:08",
        "dimecres, 7 de juliol 2027, 17:08",
        "onsdag, 7 juli 2027, 17:08",
    ],
)
def test_a_date_as_moodle_writes_it_in_other_languages(text):
    assert f"{parse_time(text, ZoneInfo('UTC')):%F %R}" == "2027-07-07 17:08"
