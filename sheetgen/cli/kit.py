"""`sheetgen kit`."""

import click


@click.command()
def kit() -> None:
    """Not ready yet."""
    raise click.ClickException("This command is not ready yet.")
