"""Every setting of the service. Each is read from the environment variable PRESSMARK_<NAME>."""

from pydantic_settings import BaseSettings, SettingsConfigDict

from pressmark_server.settings.connectors import Connectors
from pressmark_server.settings.console import Console
from pressmark_server.settings.downloads import Downloads
from pressmark_server.settings.log import Log
from pressmark_server.settings.models import Models
from pressmark_server.settings.parsing import Parsing
from pressmark_server.settings.search import Search
from pressmark_server.settings.serving import Serving
from pressmark_server.settings.storage import Storage
from pressmark_server.settings.telemetry import Telemetry
from pressmark_server.settings.work import Work


class Settings(
    BaseSettings, Serving, Storage, Downloads, Work, Parsing, Models, Search, Log, Connectors, Console, Telemetry
):
    model_config = SettingsConfigDict(env_prefix="PRESSMARK_", env_ignore_empty=True)
