"""Named staff, and who may reach what."""

import csv
import re

import pytest
from staff.office import HW, INES, MAX, STAFF_CSV

from grader.course.staff_list import read_staff

MARKERS_ROUTES = {
    "staff.overview", "staff.progress", "staff.student", "staff.student_file", "staff.questions", "staff.mark",
    "staff.save_mark", "staff.all_answers", "staff.requests", "staff.reply", "staff.undo",
    "staff.scans", "staff.scan_picture", "staff.type_in", "staff.save_typed_in",
}  # fmt: skip


def test_a_marker_is_refused_on_every_route_but_those_for_marking(make_office):
    office = make_office()
    tokens = {who: office.page(who, "/").soup.select_one("[name=csrf]")["value"] for who in (INES, MAX, "ada")}
    allowed = set()
    for rule in office.app.url_map.iter_rules():
        if not rule.rule.startswith("/staff"):
            continue
        path = re.sub(r"<[^>]*>", "hw", re.sub(r"<any.*>", "grades.csv", rule.rule))
        method = "POST" if "POST" in rule.methods else "GET"
        replies = {who: office.visitor(who).open(path, method=method, data={"csrf": tokens[who]}) for who in tokens}
        assert replies["ada"].status_code == office.app.test_client().open(path, method=method).status_code == 403
        assert replies[INES].status_code not in (403, 500), path
        if replies[MAX].status_code != 403:
            allowed.add(rule.endpoint)
    assert allowed == MARKERS_ROUTES


def test_a_marker_sees_no_link_or_reason_and_cannot_undo_an_instructors_decision(make_office):
    office = make_office("due: 2098-01-01")
    page = office.about("ada").press("Give the extension", due="2099-01-01T10:00", why="in hospital")
    assert "Ines Sample (ines): in hospital" in page.text
    seen = office.about("ada", MAX)
    assert "Extension to Thu 1 Jan 2099" in seen.text
    assert not re.search("hospital|/link/|Undo|Give the", seen.html)
    page.client = seen.client
    assert page.press("Undo this", csrf=seen.soup.select_one("[name=csrf]")["value"]).status == 403


def test_links_follow_the_list_of_staff(make_office):
    office = make_office()
    office.run("serve", ".", "--links")
    links = {row["id"]: row["link"] for row in csv.DictReader(office.read(".betahat/staff-links.csv").splitlines())}
    assert office.page(MAX, "/").status == 200
    assert links["mia"].rpartition("/")[2] in office.page(INES, "/staff/links").text
    office.write("staff.csv", STAFF_CSV.replace(",marker", ",instructor"))
    assert office.page(MAX, "/staff/links").status == 200
    office.write("staff.csv", STAFF_CSV.replace(",marker", ",markr"))
    assert office.page(MAX, "/").status == 403
    assert "staff.csv:3: the role 'markr'" in office.page("", "/").text
    assert office.page(INES, f"{HW}grades.csv").status == 200
    office.run("serve", ".", "--revoke", "Ines Sample")
    assert office.page(INES, "/").status == 403


def test_a_member_of_staff_may_have_a_students_id(make_office):
    office = make_office(students=("ines", "ben"))
    assert (office.page("ines", HW).status, office.page(INES, HW).status) == (403, 200)
    assert "not exactly one" in office.run("serve", ".", "--revoke", "ines", status=2).stderr


def test_signing_out_ends_a_copied_cookie_and_no_other_session(make_office):
    office = make_office()
    home = office.page("ada", "/")
    name, token = office.app.config["SESSION_COOKIE_NAME"], office.site.classroom.database.token("ada")
    cookie, laptop = home.client.get_cookie(name).value, office.app.test_client()
    laptop.get(f"/link/{token}")
    home.press("Sign out")
    assert laptop.get("/").status_code == 200
    office.stop()
    office.visitor("ben")
    (copy := office.app.test_client()).set_cookie(name, cookie)
    assert copy.get("/").status_code == 403
    assert copy.get(f"/link/{token}", follow_redirects=True).status_code == 200


@pytest.mark.parametrize(
    ("content", "roles", "fault"),
    [
        ("ID;Name;Email;Role\r\nz;Zoë;;Instructor \r\n".encode("cp1252"), {"z": "instructor"}, ""),
        ("role\tid\nmarker\t007\n\n".encode("utf-16"), {"007": "marker"}, ""),
        (b"id,role\na,marker\nA,instructor\nb,marker\n", {"b": "marker"}, ":3: the id 'A' is also on line 2"),
        (b"id,name,role\n,Al,marker\nb,Bo,\n", {}, ":2: Al needs an id"),
        (b"id,name\na,Al\n", {}, "needs the columns"),
    ],
)
def test_the_list_of_staff_as_people_save_it(tmp_path, content, roles, fault):
    (tmp_path / "staff.csv").write_bytes(content)
    found = read_staff(tmp_path)
    assert {id: member.role for id, member in found.members.items()} == roles
    assert fault in found.faults[0] if fault else not found.faults
