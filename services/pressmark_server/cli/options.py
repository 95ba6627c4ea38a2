"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pressmark import Authority

if TYPE_CHECKING:
    from pressmark_server.settings import Settings


class _Text(click.ParamType[str]):
    """An argument that is sent to the server, and so must be Unicode."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            value.encode()
        except UnicodeEncodeError:
            self.fail("it is not in the encoding of this terminal's locale", param, ctx)
        return value


TEXT = _Text()
AUTHORITIES = {name.removeprefix("AUTHORITY_").lower(): value for name, value in Authority.items() if value}
AUTHORITY = click.Choice(list(AUTHORITIES), case_sensitive=False)

data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="PRESSMARK_DATA",
    show_envvar=True,
    help="The local server's data folder, as given to `pressmark up`.",
)
tenant = click.option("--tenant", type=TEXT, help="The tenant on the local server.  [default: default]")
json_output = click.option("--json", "json_output", is_flag=True, help="Print JSON.")


def load_settings(listen: str | None) -> "Settings":
    from pydantic import ValidationError
    from pydantic_settings import SettingsError

    from pressmark_server.settings import Settings

    try:
        return Settings(listen=listen) if listen else Settings()
    except ValidationError as error:
        faults = [f"PRESSMARK_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()]
        raise click.ClickException("\n".join(faults)) from error
    except SettingsError as error:
        name = str(error).split('"')[1]
        raise click.ClickException(f"PRESSMARK_{name.upper()} is not valid JSON") from error
