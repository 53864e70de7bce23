"""`sheetgen roster`."""

import click


@click.command()
def roster() -> None:
    """Not ready yet."""
    raise click.ClickException("This command is not ready yet.")
