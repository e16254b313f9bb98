"""The command line. Commands import their work when they run, so that `--help` answers at once."""

import errno
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from explorer import __version__
from explorer.cli import analyse, bulk, models, serve, variant
from explorer.cli.console import progress_bar
from explorer.cli.options import with_flags, with_shared_options
from explorer.errors import InputError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    *(serve.serve, serve.fetch, models.predict, models.train, analyse.evaluate, analyse.explain, analyse.bicluster),
    *(analyse.call, analyse.scan, variant.effect, variant.report, models.assays, bulk.screen, bulk.figure),
):
    app.command()(with_shared_options(command))


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def _overview(
    version: bool = typer.Option(False, "--version", help="Print the version.", callback=_print_version),
) -> None:
    """Predict, explain and edit 3D genome folding."""


@contextmanager
def _tidy_when_stopped() -> Iterator[None]:
    """`kill` and a closed terminal end the program as an exit does, which removes scratch files and uploads."""
    asked = (signal.Signals[name] for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
    fatal = [one for one in asked if signal.getsignal(one) == signal.SIG_DFL]  # nohup ignores one
    for one in fatal:
        signal.signal(one, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for one in fatal:
            signal.signal(one, signal.SIG_DFL)


def main(arguments: list[str] | None = None) -> None:
    try:
        with _tidy_when_stopped(), progress_bar():
            app(arguments, prog_name="contact-explorer")
    except InputError as error:
        typer.echo(f"Error: {with_flags(str(error))}", err=True)
        sys.exit(2)
    except OSError as error:  # from standard output, or from a library's own files
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        typer.echo(f"Error: Cannot write {error.filename or 'a file'}: {error.strerror}. Free some space.", err=True)
        sys.exit(2)
