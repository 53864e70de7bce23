"""`sheetgen pregen`."""

import click


@click.command()
def pregen() -> None:
    """Not ready yet."""
    raise click.ClickException("This command is not ready yet.")
