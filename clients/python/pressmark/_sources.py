"""The registry of sources."""

from pressmark._calls import Calls


class SourceCalls(Calls):
    pass
