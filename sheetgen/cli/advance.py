"""`sheetgen advance`."""

import click


@click.command()
def advance() -> None:
    """Not ready yet."""
    raise click.ClickException("This command is not ready yet.")
