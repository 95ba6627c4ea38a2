package pressmark;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import pressmark.v1.JobProto.Job;
import pressmark.v1.JobProto.JobState;
import pressmark.v1.JobServiceGrpc;
import pressmark.v1.JobServiceProto.GetJobRequest;

/** Connects to a Pressmark server. The generated stubs are in {@code pressmark.v1}. */
public final class Pressmark {
  private static final String LOOPBACK = "(localhost|127\\.0\\.0\\.1|\\[::1\\]):\\d+";
  // gRPC retries only a request that it could keep, by default 1 MB. The server takes one of 16 MB.
  private static final long RETRY_BYTES_PER_CALL = 17L << 20;
  private static final Set<JobState> WORKING =
      Set.of(JobState.JOB_STATE_RECEIVED, JobState.JOB_STATE_PARSING, JobState.JOB_STATE_INDEXING);

  private Pressmark() {}

  /** Beyond loopback, speaks TLS and trusts the public authorities. */
  public static ManagedChannel connect(String target, Supplier<String> token) {
    return connect(
        target, token, target.matches(LOOPBACK) ? InsecureChannelCredentials.create() : TlsChannelCredentials.create());
  }

  /**
   * A channel that sends the token, retries and balances. Threads can share it.
   *
   * @param token returns the caller's JWT. It is asked before every call, so it should cache.
   */
  public static ManagedChannel connect(String target, Supplier<String> token, ChannelCredentials credentials) {
    return Grpc.newChannelBuilder(target, credentials)
        .defaultServiceConfig(serviceConfig())
        .disableServiceConfigLookUp()
        .perRpcBufferLimit(RETRY_BYTES_PER_CALL)
        .retryBufferSize(8 * RETRY_BYTES_PER_CALL)
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .intercept(new CallPreparer(token))
        .build();
  }

  /** The job once it is at rest, which includes failed, held and scheduled. Past the timeout the job goes on. */
  public static Job await(Channel channel, Job job, Duration timeout) throws InterruptedException {
    // It polls, because gRPC retries GetJob but not a WatchJob that has begun.
    var jobs = JobServiceGrpc.newBlockingStub(channel).withDeadlineAfter(timeout);
    var request = GetJobRequest.newBuilder().setJobId(job.getId()).build();
    for (long millis = 50; WORKING.contains(job.getState()); millis = Math.min(2 * millis, 1000)) {
      Thread.sleep(millis);
      // Only the first answer has the outcome.
      job = jobs.getJob(request).toBuilder().setOutcomeValue(job.getOutcomeValue()).build();
    }
    return job;
  }

  private static Map<String, ?> serviceConfig() {
    try (var file = Pressmark.class.getResourceAsStream("service-config.json")) {
      var reader = new InputStreamReader(file, StandardCharsets.UTF_8);
      return new Gson().fromJson(reader, new TypeToken<Map<String, Object>>() {});
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
