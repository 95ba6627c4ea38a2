"""The console."""

from pressmark_server.settings.group import Group


class Console(Group):
    pass
