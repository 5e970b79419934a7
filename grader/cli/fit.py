"""`betahat fit`."""

from pathlib import Path

import click

from grader.files import write
from grader.tables import DecimalMark


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.argument("formula")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--fractions", is_flag=True, help="Print the exact values.")
@click.option(
    "--plot", type=click.Path(path_type=Path), metavar="FILE.svg", help="Plot residuals against fitted values."
)
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, where DATA does not show it.")
def command(
    data: Path, formula: str, as_json: bool, fractions: bool, plot: Path | None, decimal: DecimalMark | None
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
    from grader.fitting import summary
    from grader.fitting.regression import regress

    if plot and (plot.suffix.lower() != ".svg" or not plot.parent.is_dir()):
        raise click.BadParameter("name a file that ends in .svg, in a folder that exists.", param_hint="--plot")
    regression = regress(data, formula, decimal)
    if as_json:
        click.echo(summary.as_json(regression, fractions=fractions))
        for note in regression.notes:
            click.echo(note, err=True)
    else:
        click.echo(summary.as_fractions(regression) if fractions else summary.as_table(regression))
    if plot:
        from grader.render.plot import svg

        write(plot, svg(summary.residual_plot(regression)))
        click.echo(f"The residual plot is in {plot}.", err=as_json)
