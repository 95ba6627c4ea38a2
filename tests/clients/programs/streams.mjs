// Prints what became of each kind of stream.
import { Connection, status } from "pressmark-client";
import { DocumentService } from "pressmark-client/v1/document_service_pb";
import { JobState } from "pressmark-client/v1/job_pb";
import { JobService } from "pressmark-client/v1/job_service_pb";

const connection = new Connection(process.env.PRESSMARK_TARGET, async () => process.env.PRESSMARK_TOKEN);
const documents = connection.client(DocumentService);
const file = (documentId) => ({ documentId, filename: "a.txt", labels: { access: { allow: ["support"] } } });
const header = (id) => ({ part: { case: "header", value: file(id) } });
const data = (text) => ({ part: { case: "data", value: Buffer.from(text) } });
const failure = (call) => call.then(() => "none", (error) => status[error.code] ?? error.message);
function* broken() {
  yield* [header("broken"), data("One.")];
  throw new Error("the disk failed");
}

const job = await documents.upload([header("a"), data("One. "), data("Two.")]);
const states = await Array.fromAsync(connection.client(JobService).watchJob({ jobId: job.id }));
const pieces = await Array.fromAsync(documents.download({ documentId: "a" }));
console.log(
  JSON.stringify({
    watched: JobState[states.at(-1).state],
    downloaded: Buffer.concat(pieces.map((piece) => piece.data)).toString(),
    refusedUpload: await failure(documents.upload([data("No header.")])),
    brokenSource: await failure(documents.upload(broken())),
    refusedDownload: await failure(Array.fromAsync(documents.download({ documentId: "broken" }))),
  }),
);
connection.close();
