"""Which roles may make each call. A caller needs any one of them."""

_READER, _WRITER, _REVIEWER, _OPERATOR = {"reader"}, {"writer"}, {"reviewer"}, {"operator"}
_ADMIN, _STATUS, _CONTENT = {"admin"}, {"writer", "admin"}, {"reader", "admin"}

ROLES: dict[str, set[str]] = {
    "DocumentService.Ingest": _WRITER,
    "DocumentService.BatchIngest": _WRITER,
    "DocumentService.Upload": _WRITER,
    "DocumentService.UpdateDocument": _WRITER,
    "DocumentService.Delete": _WRITER,
    "DocumentService.Rollback": _WRITER,
    "DocumentService.Reprocess": _WRITER,
    "DocumentService.GetDocument": _STATUS,
    "DocumentService.ListDocuments": _STATUS,
    "DocumentService.ListRevisions": _STATUS,
    "DocumentService.GetParsedDocument": _CONTENT | _REVIEWER,
    "DocumentService.ListChunks": _CONTENT,
    "DocumentService.Download": _CONTENT | _REVIEWER,
    "DocumentService.GetImage": _CONTENT | _REVIEWER,
    "SearchService.Search": _READER,
    "SearchService.GetChunk": _READER,
    "SearchService.Explain": _ADMIN,
    "SearchService.GetSearch": _ADMIN,
    "JobService.GetJob": _STATUS | _REVIEWER,
    "JobService.BatchGetJobs": _STATUS,
    "JobService.WatchJob": _STATUS | _REVIEWER,
    "JobService.ListJobs": _STATUS,
    "JobService.CancelJob": _WRITER,
    "ParseService.Parse": _WRITER,
    "ReviewService.ListHeld": _REVIEWER,
    "ReviewService.Approve": _REVIEWER,
    "ReviewService.Reject": _REVIEWER,
    "IndexService.StartRebuild": _OPERATOR,
    "IndexService.ListGenerations": _OPERATOR,
    "IndexService.Promote": _OPERATOR,
    "IndexService.DropGeneration": _OPERATOR,
    "IndexService.EraseTenant": _OPERATOR,
}
