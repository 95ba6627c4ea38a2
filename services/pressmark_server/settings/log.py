"""The log."""

from pressmark_server.settings.group import Group


class Log(Group):
    pass
