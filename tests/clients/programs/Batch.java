import com.google.protobuf.ByteString;
import io.grpc.TlsChannelCredentials;
import java.io.File;
import pressmark.Pressmark;
import pressmark.v1.DocumentServiceGrpc;
import pressmark.v1.DocumentServiceProto.BatchIngestRequest;
import pressmark.v1.DocumentServiceProto.IngestRequest;

/** Sends two files of 1 MB in one batch. Only the second has a request id. */
public class Batch {
  public static void main(String[] arguments) throws Exception {
    var tls = TlsChannelCredentials.newBuilder().trustManager(new File(System.getenv("PRESSMARK_CA"))).build();
    var channel = Pressmark.connect(System.getenv("PRESSMARK_TARGET"), () -> System.getenv("PRESSMARK_TOKEN"), tls);
    var file = IngestRequest.newBuilder().setFilename("zeros").setContent(ByteString.copyFrom(new byte[1 << 20]));
    file.getLabelsBuilder().getAccessBuilder().addAllow("support");
    DocumentServiceGrpc.newBlockingStub(channel).batchIngest(BatchIngestRequest.newBuilder()
        .addRequests(file.setDocumentId("a"))
        .addRequests(file.setDocumentId("b").setRequestId("my-own"))
        .build());
    channel.shutdownNow();
  }
}
