"""The methods that both clients have alike."""

from pressmark._documents import DocumentCalls
from pressmark._index import IndexCalls
from pressmark._jobs import JobCalls
from pressmark._reports import ReportCalls
from pressmark._review import ReviewCalls
from pressmark._search import SearchCalls
from pressmark._sources import SourceCalls
from pressmark._syncs import SyncCalls


class Methods(DocumentCalls, JobCalls, SearchCalls, ReviewCalls, IndexCalls, SourceCalls, SyncCalls, ReportCalls):
    pass
