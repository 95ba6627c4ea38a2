import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import pressmark.Pressmark;
import pressmark.v1.DocumentProto.Access;
import pressmark.v1.DocumentProto.Labels;
import pressmark.v1.DocumentServiceGrpc;
import pressmark.v1.DocumentServiceProto.DeleteRequest;
import pressmark.v1.DocumentServiceProto.IngestRequest;
import pressmark.v1.JobProto.JobState;
import pressmark.v1.SearchServiceGrpc;
import pressmark.v1.SearchServiceProto.SearchRequest;

/** Ingests a document, waits for it, finds it and deletes it. See docs/clients.md for the environment. */
public class Example {
  public static void main(String[] arguments) throws Exception {
    var channel = connect();
    try {
      var documents = DocumentServiceGrpc.newBlockingStub(channel);
      var search = SearchServiceGrpc.newBlockingStub(channel);

      var job = documents.ingest(IngestRequest.newBuilder()
          .setDocumentId("example-refunds")
          .setFilename("refunds.md")
          .setContent(ByteString.copyFromUtf8("# Refunds\n\nA refund above 3000 元 needs a review."))
          .setLabels(Labels.newBuilder().setAccess(Access.newBuilder().addAllow("support")))
          .build());
      job = Pressmark.await(channel, job, Duration.ofMinutes(2));
      if (job.getState() != JobState.JOB_STATE_READY) {
        throw new IllegalStateException(job.getState() + ": " + job.getError().getMessage());
      }

      var query = SearchRequest.newBuilder().setQuery("When is a refund reviewed?").setTopK(5).build();
      for (var hit : search.search(query).getHitsList()) {
        System.out.printf("%s, revision %d: %s%n", hit.getDocumentId(), hit.getRevision(), hit.getChunk().getText());
      }

      documents.delete(DeleteRequest.newBuilder().setDocumentId(job.getDocumentId()).build());
      System.out.println("deleted " + job.getDocumentId());
    } finally {
      channel.shutdownNow();
    }
  }

  private static ManagedChannel connect() throws IOException {
    var target = System.getenv().getOrDefault("PRESSMARK_TARGET", "localhost:7373");
    var ca = System.getenv().getOrDefault("PRESSMARK_CA", "");
    Supplier<String> token = () -> System.getenv().getOrDefault("PRESSMARK_TOKEN", "");
    return ca.isEmpty()
        ? Pressmark.connect(target, token)
        : Pressmark.connect(target, token, TlsChannelCredentials.newBuilder().trustManager(new File(ca)).build());
  }
}
