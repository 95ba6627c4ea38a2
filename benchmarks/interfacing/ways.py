"""The same work through each of the four interfaces.

A file's name is its document's id. A change returns once the interface has answered, with the id of the job that is
still to be waited for, if there is one.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import grpc
import httpx2
from google.protobuf.field_mask_pb2 import FieldMask

from pressmark import Access, Client, Labels
from pressmark.v1 import document_service_pb2 as documents
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark.v1.search_service_pb2 import SearchRequest
from pressmark.v1.search_service_pb2_grpc import SearchServiceStub

PIECE_BYTES = 2**20


class Grpc:
    name = "gRPC"

    def __init__(self, channel: grpc.Channel, token: str) -> None:
        self._documents, self._search = DocumentServiceStub(channel), SearchServiceStub(channel)
        self._token = {"metadata": [("authorization", f"Bearer {token}")]}

    def search(self, query: str) -> None:
        self._search.Search(SearchRequest(query=query, top_k=10), **self._token)

    def list_documents(self) -> None:
        request = documents.ListDocumentsRequest(page_size=1000)
        while token := self._documents.ListDocuments(request, **self._token).next_page_token:
            request.page_token = token

    def upload(self, path: Path) -> str:
        request = documents.IngestRequest(document_id=path.name, filename=path.name, labels=_allowing("everyone"))
        if path.stat().st_size <= PIECE_BYTES:
            request.content = path.read_bytes()
            return self._documents.Ingest(request, **self._token).id

        def messages() -> Iterator[documents.UploadRequest]:
            yield documents.UploadRequest(header=request)
            with path.open("rb") as file:
                while piece := file.read(PIECE_BYTES):
                    yield documents.UploadRequest(data=piece)

        return self._documents.Upload(messages(), **self._token).id

    def change_access(self, path: Path, group: str) -> str:
        request = documents.UpdateDocumentRequest(
            document_id=path.name, labels=_allowing(group), update_mask=FieldMask(paths=["access"])
        )
        return self._documents.UpdateDocument(request, **self._token).id

    def delete(self, path: Path) -> str:
        return self._documents.Delete(documents.DeleteRequest(document_id=path.name), **self._token).id


def _allowing(group: str) -> Labels:
    return Labels(access=Access(allow=[group]))


class Python:
    name = "Python"

    def __init__(self, client: Client) -> None:
        self._client = client

    def search(self, query: str) -> None:
        self._client.search(query)

    def list_documents(self) -> None:
        list(self._client.list_documents())

    def upload(self, path: Path) -> str:
        return self._client.ingest(path.name, path, allow="everyone").id

    def change_access(self, path: Path, group: str) -> str:
        return self._client.update(path.name, allow=group).id

    def delete(self, path: Path) -> str:
        return self._client.delete(path.name).id


def run(*arguments: str | Path, program: Sequence[str] = ("-m", "pressmark_server")) -> None:
    """With bytecode, as in an installation. Without it, Python would compile each module at every start."""
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run([sys.executable, *program, *arguments], input="", capture_output=True, text=True, env=env)
    if done.returncode:
        raise SystemExit(f"pressmark {arguments[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")


class CommandLine:
    """Each command waits for its own job."""

    name = "command line"

    def __init__(self, data: Path, tenant: str, groups: Sequence[str]) -> None:
        self._where, self._groups = ["--data", data, "--tenant", tenant], [f"--group={name}" for name in groups]

    def run(self, *arguments: str | Path) -> None:
        run(*arguments, *self._where)

    def search(self, query: str) -> None:
        self.run("search", query, "--top-k=10", *self._groups)

    def list_documents(self) -> None:
        self.run("status")

    def upload(self, path: Path) -> None:
        self.change_access(path, "everyone")

    def change_access(self, path: Path, group: str) -> None:
        """It has no command for that, so it sends the file again."""
        self.run("ingest", path, "--allow", group)

    def delete(self, path: Path) -> None:
        self.run("delete", path.name)


class Console:
    """Only the HTTP requests: no browser draws the pages. Its searches have highlights."""

    name = "console"

    def __init__(self, http: httpx2.Client, token: str, client: Client) -> None:
        self._http, self._client = http, client
        link = self._post("/links", token=token)["link"]
        self._post("/sign-in", code=urlsplit(link).fragment)
        http.headers["X-CSRF-Token"] = re.search(r'"csrf-token" content="(\w+)"', self.page("/search"))[1]

    def page(self, path: str, **query: str) -> str:
        return self._http.get(path, params=query).raise_for_status().text

    def search(self, query: str) -> None:
        self.page("/search", q=query)

    def upload(self, path: Path) -> str:
        fields = urlencode({"filename": path.name, "allow": "everyone"})
        with path.open("rb") as file:
            answer = self._http.post("/upload", data={"fields": fields}, files={"file": file}).raise_for_status()
        return parse_qs(urlsplit(answer.json()["next"]).query)["job"][0]

    def change_access(self, path: Path, group: str) -> str:
        return self._change("/documents/access", path.name, allow=group)

    def delete(self, path: Path) -> str:
        return self._change("/documents/delete", path.name)

    def _change(self, path: str, name: str, **fields: str) -> str:
        """The two calls stand for the pages that a person sees before and after."""
        self._post(path, id=name, revision=str(self._client.get_document(name).latest.number), **fields)
        return next(self._client.list_jobs(document_id=name)).id

    def _post(self, path: str, **fields: str) -> dict[str, str]:
        return self._http.post(path, data=fields).raise_for_status().json()


Way = Grpc | Python | CommandLine | Console
