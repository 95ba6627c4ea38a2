"""Connectors."""

from pressmark_server.settings.group import Group


class Connectors(Group):
    pass
