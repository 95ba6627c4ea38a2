// Ingests a document, waits for it, finds it and deletes it. See docs/clients.md for the environment.
import { readFileSync } from "node:fs";

import { Connection, credentials } from "pressmark-client";
import { DocumentService } from "pressmark-client/v1/document_service_pb";
import { JobState } from "pressmark-client/v1/job_pb";
import { SearchService } from "pressmark-client/v1/search_service_pb";

const { PRESSMARK_TARGET: target = "localhost:7373", PRESSMARK_TOKEN: token = "", PRESSMARK_CA: ca } = process.env;
const connection = new Connection(target, () => token, ca ? credentials.createSsl(readFileSync(ca)) : undefined);
const documents = connection.client(DocumentService);
const search = connection.client(SearchService);

const accepted = await documents.ingest({
  documentId: "example-refunds",
  filename: "refunds.md",
  content: Buffer.from("# Refunds\n\nA refund above 3000 元 needs a review."),
  labels: { access: { allow: ["support"] } },
});
const job = await connection.wait(accepted, { deadline: Date.now() + 120_000 });
if (job.state !== JobState.READY) throw new Error(`${JobState[job.state]}: ${job.error?.message}`);

for (const hit of (await search.search({ query: "When is a refund reviewed?", topK: 5 })).hits) {
  console.log(`${hit.documentId}, revision ${hit.revision}: ${hit.chunk?.text}`);
}

await documents.delete({ documentId: job.documentId });
console.log("deleted", job.documentId);
connection.close();
