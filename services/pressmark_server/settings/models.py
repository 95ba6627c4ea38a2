"""Models."""

from pressmark_server.settings.group import Group


class Models(Group):
    pass
