"""Who can reach what, and the limits."""

import re
from urllib.parse import urlsplit

import pytest
from classroom import in_process
from web.harness import Server, Visitor, make_course

STAFF_PAGES = [
    "/staff/",
    "/staff/links",
    "/staff/links?renewed=ada",
    "/staff/links.csv",
    "/staff/work/plain/",
    "/staff/work/plain/report",
    "/staff/work/plain/grades.csv",
    "/staff/work/plain/student?id=ada",
]


@pytest.mark.parametrize("path", STAFF_PAGES)
def test_staff_pages_are_for_staff_alone(server, path):
    assert server.visitor().get(path).status == 200
    assert server.visitor("ada").get(path).status == 403
    assert Visitor(server.address).get(path).status == 403


def test_a_student_cannot_replace_a_link(server):
    ada = server.visitor("ada")
    assert ada.post("/staff/links", {"student": "ben"}).status == 403


@pytest.mark.parametrize("path", ["/", "/work/plain/", "/work/hw/solver.py", "/practice/", "/practice/hat-matrix/1/"])
def test_a_class_shows_nothing_without_a_link(server, path):
    assert Visitor(server.address).get(path).status == 403


def test_one_student_cannot_reach_anothers_work(server):
    dev, eve = server.visitor("dev"), server.visitor("eve")
    receipt = dev.submit("plain", {"1a": "424242"})
    assert "424242" in dev.get(receipt.path).text
    assert eve.get(receipt.path).status == 404
    assert "424242" not in eve.get("/work/plain/?student=dev&id=dev").body
    as_dev = {"sheet": dev.hidden["sheet"], "student": "dev", "1a": "5", "action": "submit"}
    assert eve.post("/work/plain/", as_dev).status == 409


@pytest.mark.parametrize("name", ["hidden_tests.py", "solution.py", "fit-ols.yaml", "..%2F..%2F.betahat%2Fsecret"])
def test_only_handouts_can_be_downloaded(server, name):
    ada = server.visitor("ada")
    assert "def test_" in ada.get("/work/hw/public_tests.py").body
    assert ada.get(f"/work/hw/{name}").status == 404


def test_a_form_needs_its_own_sessions_token(server):
    dev, other = server.visitor("dev"), server.visitor("ben")
    dev.get("/work/best/")
    for token in "", "é", other.hidden["csrf"]:
        assert dev.post("/work/best/", {"csrf": token, "1a": "1", "action": "submit"}).status == 403
    assert "3 of 3 left" in dev.get("/work/best/").text


def test_a_replaced_link_and_its_sessions_stop_working(server):
    for revoke in (
        lambda: server.visitor().post("/staff/links", {"student": "cleo"}),
        lambda: in_process("serve", ".", "--revoke", "Cleo Sample", cwd=server.folder),
    ):
        old, cleo = server.link("cleo"), server.visitor("cleo")
        revoke()
        assert cleo.get("/").status == 403
        assert cleo.get(urlsplit(old).path).status == 404
        assert server.link("cleo").startswith(server.address)
        assert "Cleo Sample" in server.visitor("cleo").get("/").text


def test_signing_out(server):
    ada = server.visitor("ada")
    assert "Signed out" in ada.post("/sign-out").text
    assert ada.get("/").status == 403


def test_an_unknown_host_name_is_refused(server):
    assert server.visitor("ada").get("/", headers={"Host": "elsewhere.example"}).status == 400


def test_work_past_a_limit_of_size_is_refused_and_the_draft_is_kept(server):
    dev = server.visitor("dev")
    dev.submit("hw", {"1c": "12"}, "save")
    for fields, limit in ({"1c": "1" * 5001}, "5,000"), ({"2": "#" * 100_001}, "100,000"), ({"2": "x" * 2**21}, "2 MB"):
        refused = dev.post("/work/hw/", fields)
        assert refused.status == 413
        assert limit in refused.text
    assert dev.get("/work/hw/").page.select_one("#answer-1c")["value"] == "12"


def test_behind_a_proxy(tmp_path):
    """With a server of its own, as it uses up allowances and reads the log."""
    folder = make_course(tmp_path / "course", {"ada": "Ada Sample", "ben": "Ben Sample"}, {"hw": "exercises: [sums]"})
    with Server(folder, "--url", "https://quiz.example.org") as server:
        link = server.link("ada")
        assert re.fullmatch(r"https://quiz\.example\.org/link/[0-9a-f]{40}", link)
        token = link.rpartition("/")[2]
        reply = Visitor(server.address).get(f"/link/{token}", headers={"Host": "quiz.example.org"}, follow=False)
        name, *flags = reply.headers["Set-Cookie"].split("; ")
        assert name.startswith("__Host-")
        assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(flags)
        assert "script-src 'self';" in reply.headers["Content-Security-Policy"]
        assert reply.headers["Cache-Control"] == "no-store"
        assert reply.headers["Referrer-Policy"] == "no-referrer"

        ada = server.visitor("ada")
        statuses = [ada.submit("hw", {"1a": number}).status for number in range(21)]
        assert statuses == [200] * 20 + [429]
        assert ada.get("/work/hw/").page.select_one("#answer-1a")["value"] == "20"
        assert server.visitor("ben").submit("hw", {"1a": "1"}).status == 200

        stranger = Visitor(server.address)
        assert [stranger.get("/link/mistyped").status for _ in range(31)] == [404] * 30 + [429]
        assert stranger.get(f"/link/{token}").status == 200

        server.edit("roster.csv", "id,name\nben,Ben Sample\n")
        assert ada.get("/").status == 403
    assert token not in server.log
    assert "/link/" not in server.log


def test_the_command_names_what_is_wrong(server, betahat, tmp_path):
    assert "not a course" in in_process("serve", ".", cwd=tmp_path, status=2).stderr
    assert "--port" in betahat("serve", "--port", urlsplit(server.address).port, status=2).stderr
    assert "no path" in in_process("serve", "--url", "https://example.org/quiz", cwd=tmp_path, status=2).stderr
