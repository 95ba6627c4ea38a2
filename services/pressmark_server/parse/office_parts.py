"""A look into the XML parts of an Office file, for what Docling does not report."""

import re
from io import BytesIO
from zipfile import ZipFile


def parts_match(content: bytes, names: str, pattern: bytes) -> bool:
    """Whether any part whose name matches `names` has `pattern` in it. Both are regular expressions."""
    with ZipFile(BytesIO(content)) as archive:
        return any(re.search(pattern, archive.read(name)) for name in archive.namelist() if re.fullmatch(names, name))
