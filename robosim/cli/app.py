"""The list of commands."""

import typer

app = typer.Typer(
    help="AlegAATr arranges blocks on a table. With no command, robosim opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def start() -> None:
    pass
