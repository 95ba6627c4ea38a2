"""Limits on files."""

from pydantic import PositiveFloat, PositiveInt

from pressmark_server.settings.group import Group


class Parsing(Group):
    max_file_mb: PositiveInt = 256
    """The largest file that is accepted."""
    parse_seconds: PositiveFloat = 120
    """A parser process is killed when one file, or one page or picture of it, takes longer than this."""
    parse_memory_mb: PositiveInt = 4096
    """A parser process is killed when it holds more memory than this."""
    max_unpacked_mb: PositiveInt = 2048
    """The most that an Office or OpenDocument file may unpack to."""
    max_pages: PositiveInt = 5000
    """The most pages or slides that a file may have."""
    max_cells: PositiveInt = 5_000_000
    """The most cells that a workbook, a CSV file or a table may have."""
    max_nesting: PositiveInt = 200
    """How deeply the elements of a file may be nested."""
