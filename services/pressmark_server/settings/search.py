"""Search."""

from pressmark_server.settings.group import Group


class Search(Group):
    pass
