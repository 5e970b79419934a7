"""A class behind real nginx over TLS, set up as docs/web.md says, and in real Firefox."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from web.browsing import SUBMIT, answer, expect, upload
from web.harness import SOLVER, Server, make_course

DOCS = Path(__file__).parents[2] / "docs/web.md"


def program(*names):
    found = (shutil.which(name) or shutil.which(name, path="/usr/sbin") for name in names)
    return next(filter(None, found), None) or pytest.skip(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, upstream):
    """Runs the documented server block, with only its addresses and its certificate's folder changed."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
    subprocess.run([program("openssl"), *request.split()], cwd=folder, check=True, capture_output=True)
    block = re.search(r"```nginx\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace("http://127.0.0.1:8000", upstream)
    block = block.replace("/etc/ssl/quiz", str(folder)).replace("quiz.example.org", "localhost")
    spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log access.log; {spools} {block} }}"
    )
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def test_a_class_through_nginx_over_tls(browser, tmp_path):
    program("nginx")
    port = free_port()
    course = make_course(tmp_path / "course", {"ada": "Ada Sample"}, {"hw": "title: HW\nexercises: [sums, fit-ols]"})
    with (
        Server(course, "--url", f"https://localhost:{port}") as server,
        nginx(tmp_path, port, server.address),
        browser.new_context(ignore_https_errors=True) as context,
    ):
        page, links = context.new_page(), [server.link("ada"), server.link()]
        page.goto(links[0])
        page.click("a:text-is('HW')")
        [cookie] = context.cookies()
        assert (cookie["name"][:7], cookie["secure"], cookie["httpOnly"]) == ("__Host-", True, True)
        answer(page, "1a").fill(server.keys("hw", "ada")["1a"])
        (large := tmp_path / "large.ipynb").write_bytes(b" " * 17 * 2**20)
        page.set_input_files("[type=file]", large)
        expect(page.locator("[data-part='2'] .refusal")).to_have_text("The file is too large.")
        upload(page, "solver.py", SOLVER)
        expect(page.locator("textarea.code")).to_have_value(SOLVER)
        page.click(SUBMIT)
        expect(page.locator("#public-2")).to_contain_text("Passed 3 of 3")
        assert page.url.startswith(f"https://localhost:{port}/work/hw/receipt-")
        page.goto(links[1])
        page.click("a:text-is('HW')")
        expect(page.get_by_role("row", name="Ada Sample")).to_contain_text("5 / 6")
    logs = (tmp_path / "access.log").read_text() + (tmp_path / "error.log").read_text() + server.log
    assert "POST /work/hw/" in logs
    assert not [link for link in links if link.rpartition("/")[2] in logs]


def test_maths_and_a_submission_in_firefox(make_world, tmp_path):
    driver = pytest.importorskip("marionette_driver.marionette")
    path, world = program("firefox-esr", "firefox"), make_world(exercises="[normal-equations]")
    firefox = driver.Marionette(bin=path, port=free_port(), headless=True, gecko_log=str(tmp_path / "firefox.log"))

    def find(selector):
        return firefox.find_element("css selector", selector)

    try:
        firefox.start_session({"timeouts": {"implicit": 30_000}})
        firefox.navigate(world.link("ada"))
        firefox.navigate(f"{world.address}/work/hw/")
        base, raised = find("msup > :first-child").rect, find("msup > :last-child").rect
        assert raised["y"] + raised["height"] < base["y"] + base["height"]
        assert raised["x"] > base["x"]
        fonts = "document.fonts.ready.then((fonts) => arguments[0]([...fonts].map((font) => font.status)))"
        assert firefox.execute_async_script(fonts, sandbox=None) == ["loaded"]
        for place, entry in enumerate(["1", "2", "3", "1/4"], 1):
            find(f"[data-part='1a'] .cells input:nth-child({place})").send_keys(entry)
        firefox.find_element("xpath", "//*[@id='echo-1a'][.='Read as [[1, 2], [3, 0.25]]']")
        firefox.refresh()
        assert find("[data-part='1a'] .cells input:last-child").get_property("value") == "1/4"
        find("#answer-1c").send_keys("20")
        find("button[value=submit]").click()
        assert find(".receipt").text == world.state().last.receipt
    finally:
        firefox.cleanup()
    assert world.submitted() == [{"1a": "1\t2\n3\t1/4", "1c": "20"}]
