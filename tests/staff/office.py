"""A made-up course with named staff, whose web app runs in this process, and forms sent as a browser sends them."""

import io
import zipfile
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from rulebook.world import World

ESSAY = """\
title: Slopes
variables:
  slope: between(2, 3)
  pad: between(100, 999)
prompt: Among << pad >> students, the slope is << slope >>.
parts:
  meaning:
    type: text
    ask: Say what the slope means.
    answer: Each hour goes with << slope >> more points, on average.
    rubric:
      size: {text: Gives the size, points: 1}
      average: {text: Says on average, points: 1}
"""
STAFF_CSV = """\
id,name,email,role
ines,Ines Sample,ines@example.org,instructor
max,Max Sample,,marker
mia,Mia Sample,,Marker
"""
INES, MAX, MIA = "staff\tines", "staff\tmax", "staff\tmia"
HW = "/staff/work/hw/"
QUEUE = f"{HW}mark/essay/meaning/"


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


class Page:
    def __init__(self, client, response):
        self.client, self.status, self.path = client, response.status_code, response.request.full_path
        self.html = response.get_data(as_text=True)
        self.soup = BeautifulSoup(self.html, "html.parser")
        self.text = " ".join(self.soup.get_text(" ").split())

    def press(self, words, within="body", **fields):
        """Send the form of the first button that begins with these words, with its own fields and these."""
        button = next(each for each in self.soup.select(f"{within} button") if each.text.startswith(words))
        form, data = button.find_parent("form"), {}
        for control in [*form.select("input[name], textarea[name], select[name]"), *[button] * button.has_attr("name")]:
            if control.get("type") not in ("checkbox", "file") or control.has_attr("checked"):
                option = control.select_one("option")
                value = control.text if control.name == "textarea" else (option or control).get("value", "")
                data.setdefault(control["name"], []).append(value)
        address = urljoin(self.path, form.get("action", ""))
        return Page(self.client, self.client.post(address, data=data | fields, follow_redirects=True))

    def follow(self, words):
        link = next(each for each in self.soup.select("a") if each.text.startswith(words))
        return Page(self.client, self.client.get(urljoin(self.path, link["href"]), follow_redirects=True))


class Office(World):
    """Sums are worth 3 and 1 as 1a and 1b, and the written answer 2 as 2."""

    def __init__(self, folder, terms="", students=("ada", "ben", "cleo"), exercises="[sum, essay]"):
        super().__init__(folder, terms, exercises, students, {"exercises/essay.yaml": ESSAY, "staff.csv": STAFF_CSV})

    def page(self, person, path):
        return Page(self.visitor(person), self.get(person, path))

    def about(self, student, person=INES):
        return self.page(person, f"{HW}student?id={student}")

    def answer(self, student, **changes):
        """Submit the student's right sums, with `changes` such as q2='It is steep.'"""
        keys = {label: key for label, key in self.keys()[student].items() if label != "2"}
        answers = keys | {name.removeprefix("q"): text for name, text in changes.items()}
        assert "Receipt" in self.submit(student, answers).text

    def marks(self):
        """The totals on the staff pages, which `grade` must give too."""
        shown = self.staff_scores()
        self.grade("--drop", sources=[])
        assert self.scores() == shown
        return shown
