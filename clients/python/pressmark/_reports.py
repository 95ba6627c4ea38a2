"""The log and the quality report."""

from pressmark._calls import Calls


class ReportCalls(Calls):
    pass
