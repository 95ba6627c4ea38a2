package pressmark.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Tenant and groups come from the token alone. No role widens what a search returns.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class SearchServiceGrpc {

  private SearchServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "pressmark.v1.SearchService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.SearchRequest,
      pressmark.v1.SearchServiceProto.SearchResponse> getSearchMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Search",
      requestType = pressmark.v1.SearchServiceProto.SearchRequest.class,
      responseType = pressmark.v1.SearchServiceProto.SearchResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.SearchRequest,
      pressmark.v1.SearchServiceProto.SearchResponse> getSearchMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.SearchRequest, pressmark.v1.SearchServiceProto.SearchResponse> getSearchMethod;
    if ((getSearchMethod = SearchServiceGrpc.getSearchMethod) == null) {
      synchronized (SearchServiceGrpc.class) {
        if ((getSearchMethod = SearchServiceGrpc.getSearchMethod) == null) {
          SearchServiceGrpc.getSearchMethod = getSearchMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SearchServiceProto.SearchRequest, pressmark.v1.SearchServiceProto.SearchResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Search"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SearchServiceProto.SearchRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SearchServiceProto.SearchResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SearchServiceMethodDescriptorSupplier("Search"))
              .build();
        }
      }
    }
    return getSearchMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.GetChunkRequest,
      pressmark.v1.SearchServiceProto.GetChunkResponse> getGetChunkMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetChunk",
      requestType = pressmark.v1.SearchServiceProto.GetChunkRequest.class,
      responseType = pressmark.v1.SearchServiceProto.GetChunkResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.GetChunkRequest,
      pressmark.v1.SearchServiceProto.GetChunkResponse> getGetChunkMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.GetChunkRequest, pressmark.v1.SearchServiceProto.GetChunkResponse> getGetChunkMethod;
    if ((getGetChunkMethod = SearchServiceGrpc.getGetChunkMethod) == null) {
      synchronized (SearchServiceGrpc.class) {
        if ((getGetChunkMethod = SearchServiceGrpc.getGetChunkMethod) == null) {
          SearchServiceGrpc.getGetChunkMethod = getGetChunkMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SearchServiceProto.GetChunkRequest, pressmark.v1.SearchServiceProto.GetChunkResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetChunk"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SearchServiceProto.GetChunkRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SearchServiceProto.GetChunkResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SearchServiceMethodDescriptorSupplier("GetChunk"))
              .build();
        }
      }
    }
    return getGetChunkMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.ExplainRequest,
      pressmark.v1.SearchServiceProto.ExplainResponse> getExplainMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Explain",
      requestType = pressmark.v1.SearchServiceProto.ExplainRequest.class,
      responseType = pressmark.v1.SearchServiceProto.ExplainResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.ExplainRequest,
      pressmark.v1.SearchServiceProto.ExplainResponse> getExplainMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.ExplainRequest, pressmark.v1.SearchServiceProto.ExplainResponse> getExplainMethod;
    if ((getExplainMethod = SearchServiceGrpc.getExplainMethod) == null) {
      synchronized (SearchServiceGrpc.class) {
        if ((getExplainMethod = SearchServiceGrpc.getExplainMethod) == null) {
          SearchServiceGrpc.getExplainMethod = getExplainMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SearchServiceProto.ExplainRequest, pressmark.v1.SearchServiceProto.ExplainResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Explain"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SearchServiceProto.ExplainRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SearchServiceProto.ExplainResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SearchServiceMethodDescriptorSupplier("Explain"))
              .build();
        }
      }
    }
    return getExplainMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.GetSearchRequest,
      pressmark.v1.SearchServiceProto.LoggedSearch> getGetSearchMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetSearch",
      requestType = pressmark.v1.SearchServiceProto.GetSearchRequest.class,
      responseType = pressmark.v1.SearchServiceProto.LoggedSearch.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.GetSearchRequest,
      pressmark.v1.SearchServiceProto.LoggedSearch> getGetSearchMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SearchServiceProto.GetSearchRequest, pressmark.v1.SearchServiceProto.LoggedSearch> getGetSearchMethod;
    if ((getGetSearchMethod = SearchServiceGrpc.getGetSearchMethod) == null) {
      synchronized (SearchServiceGrpc.class) {
        if ((getGetSearchMethod = SearchServiceGrpc.getGetSearchMethod) == null) {
          SearchServiceGrpc.getGetSearchMethod = getGetSearchMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SearchServiceProto.GetSearchRequest, pressmark.v1.SearchServiceProto.LoggedSearch>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetSearch"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SearchServiceProto.GetSearchRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SearchServiceProto.LoggedSearch.getDefaultInstance()))
              .setSchemaDescriptor(new SearchServiceMethodDescriptorSupplier("GetSearch"))
              .build();
        }
      }
    }
    return getGetSearchMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static SearchServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SearchServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SearchServiceStub>() {
        @java.lang.Override
        public SearchServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SearchServiceStub(channel, callOptions);
        }
      };
    return SearchServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static SearchServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SearchServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SearchServiceBlockingV2Stub>() {
        @java.lang.Override
        public SearchServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SearchServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return SearchServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static SearchServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SearchServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SearchServiceBlockingStub>() {
        @java.lang.Override
        public SearchServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SearchServiceBlockingStub(channel, callOptions);
        }
      };
    return SearchServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static SearchServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SearchServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SearchServiceFutureStub>() {
        @java.lang.Override
        public SearchServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SearchServiceFutureStub(channel, callOptions);
        }
      };
    return SearchServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Tenant and groups come from the token alone. No role widens what a search returns.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * The passages that best match a query, by keyword and by meaning. Needs the role `reader`.
     * Each document shows one revision, the published one. The answer reflects every Delete, every narrowing of access
     * and every ready job that came before the call.
     * </pre>
     */
    default void search(pressmark.v1.SearchServiceProto.SearchRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.SearchResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSearchMethod(), responseObserver);
    }

    /**
     * <pre>
     * Says whether a cited chunk still stands, as of now, and returns it if so. Needs the role `reader`.
     * </pre>
     */
    default void getChunk(pressmark.v1.SearchServiceProto.GetChunkRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.GetChunkResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetChunkMethod(), responseObserver);
    }

    /**
     * <pre>
     * Runs a search as someone else, and says at which step it loses a document, as of now. Needs the role `admin`.
     * The answer holds nothing of any other document. If it quotes this one, that is logged like any opening by an admin.
     * </pre>
     */
    default void explain(pressmark.v1.SearchServiceProto.ExplainRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.ExplainResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getExplainMethod(), responseObserver);
    }

    /**
     * <pre>
     * What an earlier search returned. Needs the role `admin`.
     * A search can be read here about a second after it was answered, and for 30 days unless the server is set otherwise.
     * </pre>
     */
    default void getSearch(pressmark.v1.SearchServiceProto.GetSearchRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.LoggedSearch> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetSearchMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service SearchService.
   * <pre>
   * Tenant and groups come from the token alone. No role widens what a search returns.
   * </pre>
   */
  public static abstract class SearchServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return SearchServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service SearchService.
   * <pre>
   * Tenant and groups come from the token alone. No role widens what a search returns.
   * </pre>
   */
  public static final class SearchServiceStub
      extends io.grpc.stub.AbstractAsyncStub<SearchServiceStub> {
    private SearchServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SearchServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SearchServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * The passages that best match a query, by keyword and by meaning. Needs the role `reader`.
     * Each document shows one revision, the published one. The answer reflects every Delete, every narrowing of access
     * and every ready job that came before the call.
     * </pre>
     */
    public void search(pressmark.v1.SearchServiceProto.SearchRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.SearchResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSearchMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Says whether a cited chunk still stands, as of now, and returns it if so. Needs the role `reader`.
     * </pre>
     */
    public void getChunk(pressmark.v1.SearchServiceProto.GetChunkRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.GetChunkResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetChunkMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Runs a search as someone else, and says at which step it loses a document, as of now. Needs the role `admin`.
     * The answer holds nothing of any other document. If it quotes this one, that is logged like any opening by an admin.
     * </pre>
     */
    public void explain(pressmark.v1.SearchServiceProto.ExplainRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.ExplainResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getExplainMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * What an earlier search returned. Needs the role `admin`.
     * A search can be read here about a second after it was answered, and for 30 days unless the server is set otherwise.
     * </pre>
     */
    public void getSearch(pressmark.v1.SearchServiceProto.GetSearchRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.LoggedSearch> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetSearchMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service SearchService.
   * <pre>
   * Tenant and groups come from the token alone. No role widens what a search returns.
   * </pre>
   */
  public static final class SearchServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<SearchServiceBlockingV2Stub> {
    private SearchServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SearchServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SearchServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * The passages that best match a query, by keyword and by meaning. Needs the role `reader`.
     * Each document shows one revision, the published one. The answer reflects every Delete, every narrowing of access
     * and every ready job that came before the call.
     * </pre>
     */
    public pressmark.v1.SearchServiceProto.SearchResponse search(pressmark.v1.SearchServiceProto.SearchRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getSearchMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Says whether a cited chunk still stands, as of now, and returns it if so. Needs the role `reader`.
     * </pre>
     */
    public pressmark.v1.SearchServiceProto.GetChunkResponse getChunk(pressmark.v1.SearchServiceProto.GetChunkRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetChunkMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Runs a search as someone else, and says at which step it loses a document, as of now. Needs the role `admin`.
     * The answer holds nothing of any other document. If it quotes this one, that is logged like any opening by an admin.
     * </pre>
     */
    public pressmark.v1.SearchServiceProto.ExplainResponse explain(pressmark.v1.SearchServiceProto.ExplainRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getExplainMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * What an earlier search returned. Needs the role `admin`.
     * A search can be read here about a second after it was answered, and for 30 days unless the server is set otherwise.
     * </pre>
     */
    public pressmark.v1.SearchServiceProto.LoggedSearch getSearch(pressmark.v1.SearchServiceProto.GetSearchRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetSearchMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service SearchService.
   * <pre>
   * Tenant and groups come from the token alone. No role widens what a search returns.
   * </pre>
   */
  public static final class SearchServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<SearchServiceBlockingStub> {
    private SearchServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SearchServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SearchServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * The passages that best match a query, by keyword and by meaning. Needs the role `reader`.
     * Each document shows one revision, the published one. The answer reflects every Delete, every narrowing of access
     * and every ready job that came before the call.
     * </pre>
     */
    public pressmark.v1.SearchServiceProto.SearchResponse search(pressmark.v1.SearchServiceProto.SearchRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSearchMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Says whether a cited chunk still stands, as of now, and returns it if so. Needs the role `reader`.
     * </pre>
     */
    public pressmark.v1.SearchServiceProto.GetChunkResponse getChunk(pressmark.v1.SearchServiceProto.GetChunkRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetChunkMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Runs a search as someone else, and says at which step it loses a document, as of now. Needs the role `admin`.
     * The answer holds nothing of any other document. If it quotes this one, that is logged like any opening by an admin.
     * </pre>
     */
    public pressmark.v1.SearchServiceProto.ExplainResponse explain(pressmark.v1.SearchServiceProto.ExplainRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getExplainMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * What an earlier search returned. Needs the role `admin`.
     * A search can be read here about a second after it was answered, and for 30 days unless the server is set otherwise.
     * </pre>
     */
    public pressmark.v1.SearchServiceProto.LoggedSearch getSearch(pressmark.v1.SearchServiceProto.GetSearchRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetSearchMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service SearchService.
   * <pre>
   * Tenant and groups come from the token alone. No role widens what a search returns.
   * </pre>
   */
  public static final class SearchServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<SearchServiceFutureStub> {
    private SearchServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SearchServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SearchServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * The passages that best match a query, by keyword and by meaning. Needs the role `reader`.
     * Each document shows one revision, the published one. The answer reflects every Delete, every narrowing of access
     * and every ready job that came before the call.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SearchServiceProto.SearchResponse> search(
        pressmark.v1.SearchServiceProto.SearchRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSearchMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Says whether a cited chunk still stands, as of now, and returns it if so. Needs the role `reader`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SearchServiceProto.GetChunkResponse> getChunk(
        pressmark.v1.SearchServiceProto.GetChunkRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetChunkMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Runs a search as someone else, and says at which step it loses a document, as of now. Needs the role `admin`.
     * The answer holds nothing of any other document. If it quotes this one, that is logged like any opening by an admin.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SearchServiceProto.ExplainResponse> explain(
        pressmark.v1.SearchServiceProto.ExplainRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getExplainMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * What an earlier search returned. Needs the role `admin`.
     * A search can be read here about a second after it was answered, and for 30 days unless the server is set otherwise.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SearchServiceProto.LoggedSearch> getSearch(
        pressmark.v1.SearchServiceProto.GetSearchRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetSearchMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_SEARCH = 0;
  private static final int METHODID_GET_CHUNK = 1;
  private static final int METHODID_EXPLAIN = 2;
  private static final int METHODID_GET_SEARCH = 3;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final AsyncService serviceImpl;
    private final int methodId;

    MethodHandlers(AsyncService serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_SEARCH:
          serviceImpl.search((pressmark.v1.SearchServiceProto.SearchRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.SearchResponse>) responseObserver);
          break;
        case METHODID_GET_CHUNK:
          serviceImpl.getChunk((pressmark.v1.SearchServiceProto.GetChunkRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.GetChunkResponse>) responseObserver);
          break;
        case METHODID_EXPLAIN:
          serviceImpl.explain((pressmark.v1.SearchServiceProto.ExplainRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.ExplainResponse>) responseObserver);
          break;
        case METHODID_GET_SEARCH:
          serviceImpl.getSearch((pressmark.v1.SearchServiceProto.GetSearchRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SearchServiceProto.LoggedSearch>) responseObserver);
          break;
        default:
          throw new AssertionError();
      }
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public io.grpc.stub.StreamObserver<Req> invoke(
        io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        default:
          throw new AssertionError();
      }
    }
  }

  public static final io.grpc.ServerServiceDefinition bindService(AsyncService service) {
    return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
        .addMethod(
          getSearchMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SearchServiceProto.SearchRequest,
              pressmark.v1.SearchServiceProto.SearchResponse>(
                service, METHODID_SEARCH)))
        .addMethod(
          getGetChunkMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SearchServiceProto.GetChunkRequest,
              pressmark.v1.SearchServiceProto.GetChunkResponse>(
                service, METHODID_GET_CHUNK)))
        .addMethod(
          getExplainMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SearchServiceProto.ExplainRequest,
              pressmark.v1.SearchServiceProto.ExplainResponse>(
                service, METHODID_EXPLAIN)))
        .addMethod(
          getGetSearchMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SearchServiceProto.GetSearchRequest,
              pressmark.v1.SearchServiceProto.LoggedSearch>(
                service, METHODID_GET_SEARCH)))
        .build();
  }

  private static abstract class SearchServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    SearchServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return pressmark.v1.SearchServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("SearchService");
    }
  }

  private static final class SearchServiceFileDescriptorSupplier
      extends SearchServiceBaseDescriptorSupplier {
    SearchServiceFileDescriptorSupplier() {}
  }

  private static final class SearchServiceMethodDescriptorSupplier
      extends SearchServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    SearchServiceMethodDescriptorSupplier(java.lang.String methodName) {
      this.methodName = methodName;
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.MethodDescriptor getMethodDescriptor() {
      return getServiceDescriptor().findMethodByName(methodName);
    }
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (SearchServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new SearchServiceFileDescriptorSupplier())
              .addMethod(getSearchMethod())
              .addMethod(getGetChunkMethod())
              .addMethod(getExplainMethod())
              .addMethod(getGetSearchMethod())
              .build();
        }
      }
    }
    return result;
  }
}
