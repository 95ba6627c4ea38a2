// Sends two files of 1 MB in one batch. Only the second has a request id.
import { readFileSync } from "node:fs";
import { Connection, credentials } from "pressmark-client";
import { DocumentService } from "pressmark-client/v1/document_service_pb";

const { PRESSMARK_TARGET: target, PRESSMARK_TOKEN: token, PRESSMARK_CA: ca } = process.env;
const connection = new Connection(target, () => token, credentials.createSsl(readFileSync(ca)));
const file = { filename: "zeros", content: Buffer.alloc(1 << 20), labels: { access: { allow: ["support"] } } };
const requests = [{ ...file, documentId: "a" }, { ...file, documentId: "b", requestId: "my-own" }];
await connection.client(DocumentService).batchIngest({ requests });
connection.close();
