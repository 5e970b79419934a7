"""The `fit` command, which fits a formula to a table and prints the summary."""

import re
from fractions import Fraction
from pathlib import Path

import click

from grader.files import write
from grader.tables import DecimalMark


def _level(context: click.Context, parameter: click.Parameter, text: str) -> Fraction:
    if found := re.fullmatch(r"(\d{0,2}[.,]\d{1,9}|\d{1,2}) ?(%?)", text.strip()):
        number = Fraction(found[1].replace(",", "."))
        if number and (found[2] or number != 1):
            return number / 100 if found[2] or number > 1 else number
    raise click.BadParameter("write it as 0.9 or 90%.")


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.argument("formula")
@click.option("--anova", is_flag=True, help="Add the analysis of variance, term by term.")
@click.option("--diagnostics", is_flag=True, help="Add VIFs, and each row's leverage and Cook's distance.")
@click.option("--predict", multiple=True, metavar="ROWS", help='Predict at "x=2, g=North", or at each row of a file.')
@click.option(
    "--level",
    default="95%",
    callback=_level,
    metavar="LEVEL",
    help="The level of --predict's intervals; 95% by default.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--fractions", is_flag=True, help="Print the exact values.")
@click.option(
    "--plot", type=click.Path(path_type=Path), metavar="FILE.svg", help="Plot residuals against fitted values."
)
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, where DATA does not show it.")
def command(
    data: Path,
    formula: str,
    anova: bool,
    diagnostics: bool,
    predict: tuple[str, ...],
    level: Fraction,
    as_json: bool,
    fractions: bool,
    plot: Path | None,
    decimal: DecimalMark | None,
) -> None:
    """Fit a linear model to a CSV file or a workbook, exactly.

    \b
    FORMULA is in R's notation:
      "y ~ a + b"       two inputs; a column of text becomes dummies
      "y ~ a*b"         a, b and their interaction a:b
      "y ~ x + I(x^2)"  a power
      "y ~ x - 1"       no intercept
      "y ~ ."           every other column
    """
    from grader.fitting import sections, summary
    from grader.fitting.regression import regress

    if plot and (plot.suffix.lower() != ".svg" or not plot.parent.is_dir()):
        raise click.BadParameter("name a file that ends in .svg, in a folder that exists.", param_hint="--plot")
    regression = regress(data, formula, decimal)
    more = [sections.anova(regression)] if anova else []
    more += sections.diagnostics(regression) if diagnostics else []
    more += [sections.predictions(regression, predict, level, decimal)] if predict else []
    if as_json:
        click.echo(summary.as_json(regression, more, fractions=fractions))
        for note in regression.notes:
            click.echo(note, err=True)
    else:
        click.echo(summary.as_fractions(regression, more) if fractions else summary.as_table(regression, more))
    if plot:
        from grader.render.plot import svg

        write(plot, svg(summary.residual_plot(regression)))
        click.echo(f"The residual plot is in {plot}.", err=as_json)
