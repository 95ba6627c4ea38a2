/** Connects to a Pressmark server. The generated services and messages are in `pressmark-client/v1/*`. */

import { randomUUID } from "node:crypto";
import { Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import type * as pb from "@bufbuild/protobuf";
import * as grpc from "@grpc/grpc-js";

import { type Job, JobState } from "./generated/pressmark/v1/job_pb.js";
import { JobService } from "./generated/pressmark/v1/job_service_pb.js";
import serviceConfig from "./service-config.json" with { type: "json" };

export { credentials, type ServiceError, status } from "@grpc/grpc-js";

const DEFAULT_TIMEOUT_MS = 60_000;
// gRPC retries only a request that it could keep, by default 1 MB. The server takes one of 16 MB.
const RETRY_BYTES_PER_CALL = 17 * 2 ** 20;
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\]):\d+$/;
const WORKING = [JobState.RECEIVED, JobState.PARSING, JobState.INDEXING];

/** Returns the caller's JWT. It is asked before every call, so it should cache. */
export type Token = () => string | Promise<string>;

type Many<T> = Iterable<T> | AsyncIterable<T>;
type Rpc<Input, Output> = (input: Input, options?: grpc.CallOptions) => Output;
type Request = pb.MessageInitShape<pb.DescMessage>;

/** A function for each RPC of a service. A failed call throws a `ServiceError`. */
export type Client<Service extends pb.DescService> = {
  [Name in keyof Service["method"]]: Service["method"][Name] extends pb.DescMethodUnary<infer I, infer O>
    ? Rpc<pb.MessageInitShape<I>, Promise<pb.MessageShape<O>>>
    : Service["method"][Name] extends pb.DescMethodServerStreaming<infer I, infer O>
      ? Rpc<pb.MessageInitShape<I>, AsyncIterable<pb.MessageShape<O>>>
      : Service["method"][Name] extends pb.DescMethodClientStreaming<infer I, infer O>
        ? Rpc<Many<pb.MessageInitShape<I>>, Promise<pb.MessageShape<O>>>
        : never;
};

/** Sends the token, retries and balances. A process needs only one. */
export class Connection {
  readonly #grpc: grpc.Client;
  readonly #token: Token;

  /** Beyond loopback it speaks TLS and trusts the public authorities, unless it is given other credentials. */
  constructor(target: string, token: Token, credentials?: grpc.ChannelCredentials) {
    const local = LOOPBACK.test(target);
    credentials ??= local ? grpc.credentials.createInsecure() : grpc.credentials.createSsl();
    this.#token = token;
    this.#grpc = new grpc.Client(target, credentials, {
      "grpc.service_config": JSON.stringify(serviceConfig),
      "grpc.service_config_disable_resolution": 1,
      "grpc.per_rpc_retry_buffer_size": RETRY_BYTES_PER_CALL,
      "grpc.retry_buffer_size": 8 * RETRY_BYTES_PER_CALL,
      "grpc.max_receive_message_length": -1,
      // gRPC's own pause between connection attempts grows to two minutes, and calls fail until it ends.
      "grpc.initial_reconnect_backoff_ms": 100,
      "grpc.max_reconnect_backoff_ms": 1000,
      // The name is looked up again when a connection ends. gRPC's own 30 s would outlast a rolling restart.
      "grpc.dns_min_time_between_resolutions_ms": 1000,
      // gRPC would send even a loopback call, token and all, to the proxy named in the environment.
      "grpc.enable_http_proxy": Number(!local),
    });
  }

  client<Service extends pb.DescService>(service: Service): Client<Service> {
    const rpcs = service.methods.map((method) => [
      method.localName,
      (input: never, options: grpc.CallOptions = {}) => {
        if (method.methodKind === "unary") return this.#unary(method, input, options);
        if (method.methodKind === "server_streaming") return this.#read(method, input, options);
        return this.#write(method, input, options);
      },
    ]);
    return Object.fromEntries(rpcs);
  }

  /** The job once it is at rest, which includes failed, held and scheduled. Past the deadline the job goes on. */
  async wait(job: Job, options?: grpc.CallOptions): Promise<Job> {
    // It polls, because gRPC retries GetJob but not a WatchJob that has begun.
    const jobs = this.client(JobService);
    for (let pause = 50; WORKING.includes(job.state); pause = Math.min(2 * pause, 1000)) {
      await sleep(pause);
      // Only the first answer has the outcome.
      job = { ...(await jobs.getJob({ jobId: job.id }, options)), outcome: job.outcome };
    }
    return job;
  }

  close(): void {
    this.#grpc.close();
  }

  async #unary(method: pb.DescMethod, request: Request, options: grpc.CallOptions): Promise<unknown> {
    const headers = await this.#headers();
    const limited = { ...options, deadline: options.deadline ?? Date.now() + DEFAULT_TIMEOUT_MS };
    return new Promise((resolve, reject) => {
      const sent = withRequestIds(method.input, request);
      this.#grpc.makeUnaryRequest(...wire(method), sent, headers, limited, (error, response) =>
        error ? reject(error) : resolve(response),
      );
    });
  }

  async *#read(method: pb.DescMethod, request: Request, options: grpc.CallOptions): AsyncIterable<unknown> {
    const call = this.#grpc.makeServerStreamRequest(...wire(method), request, await this.#headers(), options);
    try {
      yield* call;
    } finally {
      call.cancel();
    }
  }

  async #write(method: pb.DescMethod, requests: Many<Request>, options: grpc.CallOptions): Promise<unknown> {
    const headers = await this.#headers();
    return new Promise((resolve, reject) => {
      const answered = new AbortController();
      const call = this.#grpc.makeClientStreamRequest(...wire(method), headers, options, (error, response) => {
        error ? reject(error) : resolve(response);
        answered.abort();
      });
      // A source that fails cancels the call, or the server would wait for the rest of the file.
      pipeline(Readable.from(requests), call as Writable, { signal: answered.signal }).catch((error) => {
        reject(error);
        call.cancel();
      });
    });
  }

  async #headers(): Promise<grpc.Metadata> {
    const headers = new grpc.Metadata();
    // Checked here because gRPC's complaint about a bad header quotes it.
    const token = (await this.#token()).trim();
    if (!/^[!-~]+$/.test(token)) throw new TypeError("the token is empty or is not a token");
    headers.set("authorization", `Bearer ${token}`);
    return headers;
  }
}

/** What grpc-js needs to know of a method: its path, and how to write a request and read a response. */
function wire({ parent, name, input, output }: pb.DescMethod) {
  return [
    `/${parent.typeName}/${name}`,
    (request: Request) => Buffer.from(toBinary(input, create(input, request))),
    (bytes: Buffer) => fromBinary(output, bytes),
  ] as const;
}

/** A copy in which a write, or each write in a batch, counts once however often it is retried. */
function withRequestIds(schema: pb.DescMessage, request: Request): Request {
  const filled: Record<string, unknown> = { ...request };
  if (schema.field.requestId) filled.requestId ||= randomUUID();
  const item = schema.field.requests?.message;
  if (item) filled.requests = (filled.requests as Request[] | undefined)?.map((one) => withRequestIds(item, one));
  return filled;
}
