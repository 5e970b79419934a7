"""A simulated exam room: made-up students write on printed pages, and scanners and phones degrade them."""

import math
import random
from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
from classroom import Classroom
from PIL import Image, ImageDraw, ImageFilter

from grader.scanning.layout import read_printings

DPI = 200
MM = DPI / 25.4
RADIUS = 2.3

EXERCISE = """\
title: A line
variables:
  a: between(11, 49)
  b: between(2, 9)
  at_two: a + 2 * b
prompt: A fitted line is $y = << a >> + << b >>x$.
parts:
  at_two:
    type: number
    ask: Predict $y$ at $x = 2$.
    mistakes: [{key: 2 * b, feedback: You left out the intercept.}]
  double: {type: number, ask: Double that prediction., key: 2 * at_two}
  slope:
    type: choice
    ask: What is the slope?
    options: [{text: << b >>, correct: true}, << a >>, << a + b >>, None of these]
  true_of:
    type: choice
    multiple: true
    ask: Which are true?
    options: [{text: It rises., correct: true}, {text: It is straight., correct: true}, It falls., It is level., It is a curve.]
  sign:
    type: choice
    ask: What is the sign of the correlation?
    options: [{text: Positive, correct: true}, Negative, "It cannot be told, since a correlation needs both standard deviations and the line gives neither of them"]
  meaning:
    type: text
    ask: Say what the slope means.
    answer: Each unit of x goes with << b >> more of y, on average.
    rubric: {size: {text: Gives the size}, average: {text: Says on average}}
"""
EXAM = "title: Midterm\non_paper: true\ninstructions: You have **one hour**.\nexercises: [line]\n"


def printed_pages(pdf, numbers=None):
    """The PDF's pages as they come off a printer."""
    document = pdfium.PdfDocument(pdf)
    for index in range(len(document)) if numbers is None else numbers:
        yield document[index].render(DPI / 72, grayscale=True).to_pil().convert("L")


class Pen:
    """One student's hand. Places are millimetres on the page."""

    def __init__(self, page, chance, shade=None):
        self.draw, self.chance = ImageDraw.Draw(page), chance
        self.shade = chance.randint(10, 85) if shade is None else shade
        self.width = chance.uniform(0.3, 0.6)

    def line(self, points, shade=None, width=None):
        pixels = [(x * MM, y * MM) for x, y in points]
        self.draw.line(pixels, self.shade if shade is None else shade, round((width or self.width) * MM), "curve")

    def _near(self, centre, shape, size=1.0, wobble=0.18):
        """A shape a little off centre, turned and out of true."""
        between, turn = self.chance.uniform, self.chance.uniform(-0.15, 0.15)
        x, y = centre[0] + between(-0.3, 0.3), centre[1] + between(-0.3, 0.3)
        cos, sin = size * math.cos(turn), size * math.sin(turn)
        return [(x + a * cos - b * sin + between(-wobble, wobble), y + a * sin + b * cos + between(-wobble, wobble)) for a, b in shape]  # fmt: skip

    def fill(self, centre, shade=None):
        """Round and round, or to and fro."""
        size = self.chance.uniform(1.9, 2.3)
        if self.chance.random() < 0.5:
            shape = [(n / 120 * math.cos(n / 3), n / 120 * math.sin(n / 3)) for n in range(121)]
        else:
            shape = [((-1) ** n * math.sqrt(1 - (n / 12 - 1) ** 2), n / 12 - 1) for n in range(25)]
        self.line(self._near(centre, shape, size, 0.06), shade, max(self.width, 0.5))

    def faint(self, centre):
        self.fill(centre, self.chance.randint(165, 205))

    def tick(self, centre):
        self.line(self._near(centre, [(-1.5, -0.3), (-0.4, 1.1), (2.1, -2.2)], self.chance.uniform(0.85, 1.2)))

    def cross(self, centre, size=None):
        a, b, c, d = self._near(centre, [(-1, -1), (1, 1), (-1, 1), (1, -1)], size or self.chance.uniform(1.4, 2.2))
        self.line([a, b])
        self.line([c, d])

    def crossed_out(self, centre):
        self.fill(centre)
        self.cross(centre, self.chance.uniform(2.6, 3.4))

    def struck_out(self, centre):
        self.chance.choice([self.tick, self.cross])(centre)
        self.line(self._near(centre, [((-1) ** n * 3.3, n * 0.7 - 1) for n in range(4)]))

    def dot(self, centre):
        self.line(self._near(centre, [(-0.4, 0), (0.4, 0)]), width=0.8)

    def ringed(self, centre):
        self.line(self._near(centre, [(math.cos(n / 3), math.sin(n / 3)) for n in range(20)], 3.5))

    def ringed_letter(self, centre):
        self.line(
            self._near((centre[0] + 7.4, centre[1]), [(math.cos(n / 3), math.sin(n / 3)) for n in range(20)], 2.8)
        )

    def write(self, area, letters=None, shade=None):
        """Joined-up loops. One letter is a lone stroke, like a 1."""
        between = self.chance.uniform
        letters = letters or self.chance.choice([1, 2, 3, 5, 8])
        x, y = area.x + between(3, area.width - 3 * letters - 3), area.y + between(4.5, area.height - 4.5)
        if letters == 1:
            return self.line([(x + 0.6, y - 2), (x, y + 2)], shade)
        heights = [between(1.2, 3) for _ in range(letters + 1)]
        turns = [n / 12 for n in range(12 * letters)]
        loops = [(x + 2.8 * t + math.sin(t * math.tau), y + heights[int(t)] * math.cos(t * math.tau)) for t in turns]
        return self.line(loops, shade)


def _warped(page, corners, size, background):
    """The page with its corners at these pixels."""
    rows = []
    for (x, y), (u, v) in zip(corners, [(0, 0), (page.width, 0), page.size, (0, page.height)], strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y, u], [0, 0, 0, x, y, 1, -v * x, -v * y, v]]
    weights = np.linalg.solve(np.array(rows)[:, :8], np.array(rows)[:, 8]).tolist()
    return page.transform(size, Image.Transform.PERSPECTIVE, weights, Image.Resampling.BILINEAR, fillcolor=background)


def scanned(page, chance, kind=None, dpi=None):
    """The page from a `grey` or a `bitonal` scanner or a `phone`: skewed, scaled, any way up, blurred and grainy."""
    kind = kind or chance.choice(["grey", "grey", "bitonal", "phone"])
    dpi = dpi or chance.choice([150, 150, 150, 200, 200, 300 if kind == "bitonal" else 170])
    paper = chance.choice([(210, 297), (216, 279)]) if kind != "phone" else (240, 320)
    size = tuple(round(side * dpi / 25.4) for side in paper)
    scale = min(size[0] / page.width, size[1] / page.height) * (0.87 if kind == "phone" else chance.uniform(0.94, 1))
    turn, lean = math.radians(chance.uniform(-2, 2)), (0.025 * size[0] if kind == "phone" else 1)
    corners = []
    for across, down in (-1, -1), (1, -1), (1, 1), (-1, 1):
        x, y = across * page.width * scale / 2, down * page.height * scale / 2
        x, y = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
        corners.append((size[0] / 2 + x + chance.uniform(-lean, lean), size[1] / 2 + y + chance.uniform(-lean, lean)))
    image = _warped(page, corners, size, 70 if kind == "phone" else 255)
    levels = np.asarray(image.filter(ImageFilter.BoxBlur(chance.uniform(0.1, 0.6))), np.float32)
    black, white = chance.uniform(0, 45), chance.uniform(225, 255)
    levels = black + levels * np.float32((white - black) / 255)
    if kind == "phone":
        light = np.linspace(chance.uniform(0.6, 1), chance.uniform(0.6, 1), size[0], dtype=np.float32)
        levels *= light * np.linspace(1, chance.uniform(0.75, 1), size[1], dtype=np.float32)[:, None]
    noise = np.random.default_rng(chance.getrandbits(32))
    grain = noise.standard_normal((257, 263), np.float32) * chance.uniform(1, 5)
    levels += np.tile(grain, (size[1] // 257 + 1, size[0] // 263 + 1))[: size[1], : size[0]]
    levels[noise.integers(size[1], size=150), noise.integers(size[0], size=150)] = black
    if kind == "bitonal":
        image = Image.fromarray(levels > black + (white - black) * chance.uniform(0.62, 0.72))
    else:
        image = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    turns = [None, Image.Transpose.ROTATE_180, *([Image.Transpose.ROTATE_90] if kind == "phone" else [])]
    return image if (way := chance.choice(turns)) is None else image.transpose(way)


def blank_back(front, chance):
    """The back of a page, through which the front shows a little."""
    return scanned(front.transpose(Image.Transpose.FLIP_LEFT_RIGHT).point(lambda level: 243 + level // 21), chance)


def as_pdf(image, quality=60):
    """A PDF of one scanned page: JPEG for grey, and fax coding for black and white."""
    image.save(out := BytesIO(), "PDF", resolution=DPI, **({} if image.mode == "1" else {"quality": quality}))
    return out.getvalue()


def bind(pages, path):
    """Join PDFs of one page each."""
    document = pdfium.PdfDocument.new()
    for page in pages:
        document.import_pages(pdfium.PdfDocument(page))
    path.parent.mkdir(parents=True, exist_ok=True)
    document.save(path)


def fill_id(pen, boxes, digits):
    """Write a name, and fill in the id grid if it is on this page."""
    rows = [box for box in boxes if box.kind == "digit"]
    for box, digit in zip(rows, digits, strict=False):
        pen.fill(box.circles[int(digit)])
    for box in boxes:
        if box.label == "name":
            pen.write(box.area, 12)


def answer_at_random(pen, box, style):
    """Answer one box. Gives what a reader must find: the circles chosen, `written`, or `staff` for a correction."""
    chance = pen.chance
    luck = chance.random()
    if luck < 0.12:
        return ()
    if box.kind == "writing":
        pen.write(box.area, shade=150 if luck > 0.9 else None)
        return "written"
    first, second, *_ = order = chance.sample(range(len(box.circles)), len(box.circles))
    if luck < 0.8:
        chosen = sorted(order[: chance.randint(1, 3) if box.kind == "several" else 1])
        for index in chosen:
            getattr(pen, style)(box.circles[index])
        return tuple(chosen)
    fault = chance.choice(["crossed_out", "struck_out", "dot", "ringed", *([style] if box.kind == "one" else [])])
    getattr(pen, fault)(box.circles[first])
    if fault == style or chance.random() < 0.6:
        getattr(pen, style)(box.circles[second])
    return "staff"


def seeded(*facts):
    return random.Random("/".join(map(str, facts)))


def sit(page, boxes, digits, chance):
    """Fill in a page as a student whose id has these digits. Gives what is in each answer's box, by label."""
    pen, style = Pen(page, chance), chance.choice(["fill", "tick", "cross"])
    fill_id(pen, boxes, digits)
    return {box.label: answer_at_random(pen, box, style) for box in boxes if box.label[0].isdigit()}


class ExamRoom(Classroom):
    """A course whose `hw` is an exam of two pages. Its made-up students have ids such as s2700037."""

    def __init__(self, folder, count=3, *options, exercise=EXERCISE):
        self.ids = [f"s{2700000 + 37 * number}" for number in range(count)]
        super().__init__(folder, students=self.ids, assignment=EXAM)
        self.write("exercises/line.yaml", exercise)
        self.generate(*options)

    def printing(self, serial):
        printings = read_printings(self.folder / "issued/hw.boxes.ndjson").values()
        return next(printing for printing in printings if serial in printing.serials)

    def key(self, serial, label):
        return self.keys()[self.printing(serial).owner][label]

    def answered(self, serial, digits="", hand=0):
        """The copy's two pages, with writing in 1a, 1b and 1f, and the right circles filled."""
        pages = list(printed_pages(self.folder / "out/staff/class.pdf", [2 * serial - 2, 2 * serial - 1]))
        for number, page in enumerate(pages, 1):
            pen, boxes = Pen(page, seeded(serial, number, hand)), self.printing(serial).on_page(number)
            fill_id(pen, boxes, digits.lstrip("s"))
            for box in (box for box in boxes if box.label[0].isdigit()):
                for letter in self.key(serial, box.label).split(", ") if box.circles else ():
                    pen.fill(box.circles["ABCDE".index(letter)])
                if not box.circles:
                    pen.write(box.area, 4)
        return pages

    def scan(self, pages, name="scans.pdf"):
        bind(map(as_pdf, pages), self.folder / name)

    def statuses(self):
        return [self.results()["students"][id]["status"] for id in self.ids]

    def parts(self, student):
        return self.results()["students"][student]["parts"]
