"""What a connector is told to leave out."""

import fnmatch
import re
from collections.abc import Iterable


class Exclusions:
    """A pattern that names a folder also covers all that is in it."""

    def __init__(self, patterns: Iterable[str]) -> None:
        # Only `*` is special: URLs are full of "?", and file names of brackets.
        literal = (re.sub(r"[?[]", r"[\g<0>]", pattern.replace("\\", "/").strip("/")) for pattern in patterns)
        self._patterns = [re.compile(fnmatch.translate(each + end), re.I) for each in literal for end in ("", "/*")]

    def cover(self, name: str) -> bool:
        return any(pattern.match(name) for pattern in self._patterns)
