package pressmark;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;

/** Gives a call its token, deadline and request ids, once for all of its attempts. */
record CallPreparer(Supplier<String> token) implements ClientInterceptor {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  @Override
  public <I, O> ClientCall<I, O> interceptCall(MethodDescriptor<I, O> method, CallOptions options, Channel next) {
    boolean limited = options.getDeadline() != null || Context.current().getDeadline() != null;
    if (!limited && method.getType() == MethodDescriptor.MethodType.UNARY) {
      options = options.withDeadlineAfter(DEFAULT_TIMEOUT);
    }
    return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
      @Override
      public void start(Listener<O> listener, Metadata headers) {
        // Checked here because gRPC's complaint about a bad header quotes it.
        var jwt = token.get().strip();
        if (!jwt.matches("[!-~]+")) {
          throw new IllegalArgumentException("the token is empty or is not a token");
        }
        headers.put(AUTHORIZATION, "Bearer " + jwt);
        super.start(listener, headers);
      }

      @Override
      @SuppressWarnings("unchecked")
      public void sendMessage(I request) {
        super.sendMessage((I) withRequestIds((Message) request));
      }
    };
  }

  /** Makes a write, or each write in a batch, count once however often it is retried. */
  private static Message withRequestIds(Message request) {
    var filled = request.toBuilder();
    var id = request.getDescriptorForType().findFieldByName("request_id");
    if (id != null && !request.hasField(id)) {
      filled.setField(id, UUID.randomUUID().toString());
    }
    var batch = request.getDescriptorForType().findFieldByName("requests");
    for (int i = 0; batch != null && i < request.getRepeatedFieldCount(batch); i++) {
      filled.setRepeatedField(batch, i, withRequestIds((Message) request.getRepeatedField(batch, i)));
    }
    return filled.build();
  }
}
