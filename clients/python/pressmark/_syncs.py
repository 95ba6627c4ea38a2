"""Running a source's connector."""

from pressmark._calls import Calls


class SyncCalls(Calls):
    pass
