import pytest

from grader.render import terminal
from grader.render.markup import HTML


@pytest.fixture
def filled(exercise):
    def text(prompt):
        indented = prompt.replace("\n", "\n  ")
        spec = f"symbols: [x, TV]\nprompt: |\n  {indented}\nparts: {{a: {{type: number, ask: a, key: 1}}}}"
        return exercise(spec).draw(1).prompt

    return text


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("$y = <<2>> + <<-3>>x$", "y = 2 - 3x"),
        ("$y = <<2>> + <<1>>x + <<-1>>z$", "y = 2 + x - z"),
        ("$y = <<2>> + <<0>>x_1x_2 + <<4>>z$", "y = 2 + 4z"),
        ("$y = <<2>> + <<0>> x^{2}$", "y = 2"),
        ("$y = <<0>>x + <<-2>>$", "y = -2"),
        ("$y = <<0>>x + <<1>>z$", "y = z"),
        ("$y = <<0>>x + <<0>>z$", "y = 0"),
        ("$y = <<-1>>x - <<-2>>z$", "y = -x + 2z"),
        ("$(<<1>>x + <<0>>z)^2$", "(x)²"),
        (r"$<<3>> + <<1>>\,\text{TV} + <<0>>\,\text{Radio}$", "3 + TV"),
        (r"$<<1>>\,\text{kg}$", "1 kg"),
        (r"$<<5>> - <<-3>> \times <<-2>> + <<1>> \times <<0>>$", "5 - (-3) × (-2) + 1 × 0"),
        ("$<<-2>>^2 + <<1/3>>^2$", "(-2)² + (1/3)²"),
        ("$2 - << x + 1 >>$", "2 - (1 + x)"),
        ("$<< 3 - x/2 + 0.05*TV + x**2 >>$", "3 + 0.05 TV - 0.5 x + x²"),
        ("y = <<2>> + <<-3>>x + <<1>>z + <<0>>w.", "y = 2 - 3x + z."),
        (r"$<< 2 * pi >>r + 3\cdot<< x >>$", "2πr + 3 ⋅ x"),
        ("y = <<1>>x + <<-2>>", "y = x - 2"),
        ("<<1>>st of <<0.1 + 0.2>> and <<1/3>>", "1st of 0.3 and 1/3"),
        ("<< fixed(2.5, 2) >>, $t << about(2/3, 2) >>$", "2.50, t ≈ 0.67"),
        ("$<< products([1, -2], [3, 4]) >> = << terms([3, -8]) >>$", "1 × 3 + (-2) × 4 = 3 - 8"),
        ("<< ['a', 'b', 'c'] >> at << [1, 2] >>", "a, b and c at (1, 2)"),
        ("<< [[1, 2], [3, 4]] >>", "[1 2; 3 4]"),
        (r"$\hat\beta_1 = (X^\top X)^{-1} \frac{a + b}{\sqrt{2}}$", "β̂₁ = (XᵀX)⁻¹((a + b)/√2)"),
        (r"$\frac{1}{n} x + \dots + \frac{a}{b}$", "(1/n)x + ⋯ + a/b"),
        ("From $5 to $10, or $<<5>> and $<<10>>.", "From $5 to $10, or $5 and $10."),
        ("Run `f(<< [1, 2] >>, $a$)`", "Run `f([1, 2], $a$)`"),
        ("<< 'It is $x^2$.' >>", "It is x²."),
        (r"$\text{<< 'R&D_1' >>}$", "R&D_1"),
    ],
)
def test_values_print_as_in_a_textbook(filled, written, read):
    assert str(filled(written)) == read


def test_html_in_a_spec_or_a_value_stays_text(filled):
    html = HTML.block(
        filled("<b>a</b> << '<script>' >> $\\text{<i>}$ ![x](https://example.org/x.png) [a](javascript:alert(1))")
    )
    assert not any(tag in html for tag in ("<b>", "<script", "<i>", "<img", 'href="javascript'))
    assert "&lt;script&gt;" in html


def test_text_from_a_data_file_is_never_markup(exercise, tmp_path):
    (tmp_path / "d.csv").write_text("name;size\n*a* $\\frac$ <b>;1,5\nb;\n")
    variant = exercise("""
        data: {d: d.csv}
        variables: {row: choice(d)}
        prompt: << row.name >> and $<< row.name >>$
        parts: {a: {type: number, ask: a, key: row.size}}
    """).draw(1)
    assert HTML.block(variant.prompt).startswith("<p>*a* $\\frac$ &lt;b&gt; and <math>")
    assert variant.keys == {"a": "1.5"}


def test_the_terminal_lays_out_matrices_and_tables(filled):
    lines = terminal.text(filled("So $A = << [[1, -20], [3, 4]] >>$.\n\n<< table(['$x_1$', 'y'], [1, 22], [3, 4]) >>"))
    assert lines.split("\n") == [
        "So",
        "    A = ⎡ 1  -20 ⎤",
        "        ⎣ 3    4 ⎦",
        "",
        "    x₁  y",
        "     1  3",
        "    22  4",
    ]


def test_a_data_set_prints_as_a_table(filled):
    assert str(filled("<< [{'x': 1, 'y': 'a'}, {'x': 2.5, 'y': 'b'}] >>")) == "x | y\n1 | a\n2.5 | b"
