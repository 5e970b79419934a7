"""The `betahat` command. A subcommand's module is imported only when it runs, which keeps start-up short."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from grader.cli.narrow_output import spell_out_what_cannot_be_encoded
from grader.errors import UserError, suggestion
from grader.text import without_controls

COMMANDS = {
    "demo": "Issue and grade a made-up class, to see everything work.",
    "init": "Start a course.",
    "list": "List the exercises.",
    "show": "Show one variant of an exercise.",
    "mark": "Mark answers to one exercise, with no course.",
    "new": "Start an exercise of your own.",
    "check": "Find faults in exercises before students do.",
    "generate": "Issue each student's sheet.",
    "grade": "Grade one student or a class.",
    "publish": "Lay out sheets and feedback for any static host, with a private link for each student.",
    "gradebook": "Add up the term's grades.",
    "precheck": "For a student: see how your answers will be read, and run the public tests.",
    "practice": "Take a quiz in the terminal.",
    "fit": "Fit a linear model to a table, exactly.",
    "export": "Write an assignment for Moodle, Canvas, Gradescope or GitHub.",
    "serve": "Run the web app.",
    "lti": "Connect a course to Moodle or another LMS, for sign-in and grades.",
    "doctor": "Show whether students' code can be confined on this machine.",
}


class Trouble(click.ClickException):
    """A failure that ends a command with its message and exit status 2."""

    exit_code = 2


class Commands(click.Group):
    """The group of subcommands. It finds NAME at `grader.cli.NAME.command`, and turns bad input into a message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # Imports and marking make many objects and few cycles: at the default rate, collecting is a fifth of the time.
        gc.set_threshold(500_000)
        atexit.register(gc.freeze)  # nor is there any need to collect on the way out
        command: click.Command = import_module(f"grader.cli.{cmd_name}").command
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if not (args[0] in COMMANDS or args[0].startswith("-") or ctx.resilient_parsing):
            ctx.fail(f"there is no command '{args[0]}'.{suggestion(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        spell_out_what_cannot_be_encoded()
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise Trouble(without_controls(str(error))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise Trouble(f"{where}{error.strerror or error}") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="betahat")
def main() -> None:
    """Randomised, auto-graded exercises for a linear-regression course."""
