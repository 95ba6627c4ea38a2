package pressmark.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Every call needs the role `operator`. None returns any content.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class IndexServiceGrpc {

  private IndexServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "pressmark.v1.IndexService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.StartRebuildRequest,
      pressmark.v1.IndexServiceProto.Generation> getStartRebuildMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StartRebuild",
      requestType = pressmark.v1.IndexServiceProto.StartRebuildRequest.class,
      responseType = pressmark.v1.IndexServiceProto.Generation.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.StartRebuildRequest,
      pressmark.v1.IndexServiceProto.Generation> getStartRebuildMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.StartRebuildRequest, pressmark.v1.IndexServiceProto.Generation> getStartRebuildMethod;
    if ((getStartRebuildMethod = IndexServiceGrpc.getStartRebuildMethod) == null) {
      synchronized (IndexServiceGrpc.class) {
        if ((getStartRebuildMethod = IndexServiceGrpc.getStartRebuildMethod) == null) {
          IndexServiceGrpc.getStartRebuildMethod = getStartRebuildMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.IndexServiceProto.StartRebuildRequest, pressmark.v1.IndexServiceProto.Generation>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StartRebuild"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.StartRebuildRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.Generation.getDefaultInstance()))
              .setSchemaDescriptor(new IndexServiceMethodDescriptorSupplier("StartRebuild"))
              .build();
        }
      }
    }
    return getStartRebuildMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.ListGenerationsRequest,
      pressmark.v1.IndexServiceProto.ListGenerationsResponse> getListGenerationsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListGenerations",
      requestType = pressmark.v1.IndexServiceProto.ListGenerationsRequest.class,
      responseType = pressmark.v1.IndexServiceProto.ListGenerationsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.ListGenerationsRequest,
      pressmark.v1.IndexServiceProto.ListGenerationsResponse> getListGenerationsMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.ListGenerationsRequest, pressmark.v1.IndexServiceProto.ListGenerationsResponse> getListGenerationsMethod;
    if ((getListGenerationsMethod = IndexServiceGrpc.getListGenerationsMethod) == null) {
      synchronized (IndexServiceGrpc.class) {
        if ((getListGenerationsMethod = IndexServiceGrpc.getListGenerationsMethod) == null) {
          IndexServiceGrpc.getListGenerationsMethod = getListGenerationsMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.IndexServiceProto.ListGenerationsRequest, pressmark.v1.IndexServiceProto.ListGenerationsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListGenerations"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.ListGenerationsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.ListGenerationsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new IndexServiceMethodDescriptorSupplier("ListGenerations"))
              .build();
        }
      }
    }
    return getListGenerationsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.PromoteRequest,
      pressmark.v1.IndexServiceProto.Generation> getPromoteMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Promote",
      requestType = pressmark.v1.IndexServiceProto.PromoteRequest.class,
      responseType = pressmark.v1.IndexServiceProto.Generation.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.PromoteRequest,
      pressmark.v1.IndexServiceProto.Generation> getPromoteMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.PromoteRequest, pressmark.v1.IndexServiceProto.Generation> getPromoteMethod;
    if ((getPromoteMethod = IndexServiceGrpc.getPromoteMethod) == null) {
      synchronized (IndexServiceGrpc.class) {
        if ((getPromoteMethod = IndexServiceGrpc.getPromoteMethod) == null) {
          IndexServiceGrpc.getPromoteMethod = getPromoteMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.IndexServiceProto.PromoteRequest, pressmark.v1.IndexServiceProto.Generation>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Promote"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.PromoteRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.Generation.getDefaultInstance()))
              .setSchemaDescriptor(new IndexServiceMethodDescriptorSupplier("Promote"))
              .build();
        }
      }
    }
    return getPromoteMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.DropGenerationRequest,
      pressmark.v1.IndexServiceProto.DropGenerationResponse> getDropGenerationMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DropGeneration",
      requestType = pressmark.v1.IndexServiceProto.DropGenerationRequest.class,
      responseType = pressmark.v1.IndexServiceProto.DropGenerationResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.DropGenerationRequest,
      pressmark.v1.IndexServiceProto.DropGenerationResponse> getDropGenerationMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.DropGenerationRequest, pressmark.v1.IndexServiceProto.DropGenerationResponse> getDropGenerationMethod;
    if ((getDropGenerationMethod = IndexServiceGrpc.getDropGenerationMethod) == null) {
      synchronized (IndexServiceGrpc.class) {
        if ((getDropGenerationMethod = IndexServiceGrpc.getDropGenerationMethod) == null) {
          IndexServiceGrpc.getDropGenerationMethod = getDropGenerationMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.IndexServiceProto.DropGenerationRequest, pressmark.v1.IndexServiceProto.DropGenerationResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DropGeneration"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.DropGenerationRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.DropGenerationResponse.getDefaultInstance()))
              .setSchemaDescriptor(new IndexServiceMethodDescriptorSupplier("DropGeneration"))
              .build();
        }
      }
    }
    return getDropGenerationMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.EraseTenantRequest,
      pressmark.v1.IndexServiceProto.EraseTenantResponse> getEraseTenantMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "EraseTenant",
      requestType = pressmark.v1.IndexServiceProto.EraseTenantRequest.class,
      responseType = pressmark.v1.IndexServiceProto.EraseTenantResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.EraseTenantRequest,
      pressmark.v1.IndexServiceProto.EraseTenantResponse> getEraseTenantMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.IndexServiceProto.EraseTenantRequest, pressmark.v1.IndexServiceProto.EraseTenantResponse> getEraseTenantMethod;
    if ((getEraseTenantMethod = IndexServiceGrpc.getEraseTenantMethod) == null) {
      synchronized (IndexServiceGrpc.class) {
        if ((getEraseTenantMethod = IndexServiceGrpc.getEraseTenantMethod) == null) {
          IndexServiceGrpc.getEraseTenantMethod = getEraseTenantMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.IndexServiceProto.EraseTenantRequest, pressmark.v1.IndexServiceProto.EraseTenantResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "EraseTenant"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.EraseTenantRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.IndexServiceProto.EraseTenantResponse.getDefaultInstance()))
              .setSchemaDescriptor(new IndexServiceMethodDescriptorSupplier("EraseTenant"))
              .build();
        }
      }
    }
    return getEraseTenantMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static IndexServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<IndexServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<IndexServiceStub>() {
        @java.lang.Override
        public IndexServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new IndexServiceStub(channel, callOptions);
        }
      };
    return IndexServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static IndexServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<IndexServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<IndexServiceBlockingV2Stub>() {
        @java.lang.Override
        public IndexServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new IndexServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return IndexServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static IndexServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<IndexServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<IndexServiceBlockingStub>() {
        @java.lang.Override
        public IndexServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new IndexServiceBlockingStub(channel, callOptions);
        }
      };
    return IndexServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static IndexServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<IndexServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<IndexServiceFutureStub>() {
        @java.lang.Override
        public IndexServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new IndexServiceFutureStub(channel, callOptions);
        }
      };
    return IndexServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Every call needs the role `operator`. None returns any content.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Creates a generation, which the workers fill from the stored parse results while writes go on.
     * Once it is complete, the gate compares it with the serving one, and it takes over unless it is worse.
     * If one with the same profile has not served yet, the answer is that one. If it is unfit it goes on filling, and if
     * it was refused it is checked again.
     * While one with another profile is on its way to serving, the call fails.
     * </pre>
     */
    default void startRebuild(pressmark.v1.IndexServiceProto.StartRebuildRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.Generation> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStartRebuildMethod(), responseObserver);
    }

    /**
     * <pre>
     * Every generation with its progress, newest first.
     * </pre>
     */
    default void listGenerations(pressmark.v1.IndexServiceProto.ListGenerationsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.ListGenerationsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListGenerationsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Makes a generation serve, in one step that searches do not notice. Without `force`, it fails unless the
     * generation has every published document and has passed the gate. Promoting the previous generation undoes a
     * rebuild, and needs no gate.
     * </pre>
     */
    default void promote(pressmark.v1.IndexServiceProto.PromoteRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.Generation> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getPromoteMethod(), responseObserver);
    }

    /**
     * <pre>
     * Deletes a generation that is not serving. This also stops its rebuild.
     * </pre>
     */
    default void dropGeneration(pressmark.v1.IndexServiceProto.DropGenerationRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.DropGenerationResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDropGenerationMethod(), responseObserver);
    }

    /**
     * <pre>
     * Deletes every document of a tenant, as Delete does, and its question sets.
     * Call it again until `purging` is 0. The log is then cleared of all but the Deletes, whose purge reports show what
     * was erased. The documents' ids stay in those and in tombstones. It does not stop the tenant's writers from adding documents.
     * </pre>
     */
    default void eraseTenant(pressmark.v1.IndexServiceProto.EraseTenantRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.EraseTenantResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getEraseTenantMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service IndexService.
   * <pre>
   * Every call needs the role `operator`. None returns any content.
   * </pre>
   */
  public static abstract class IndexServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return IndexServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service IndexService.
   * <pre>
   * Every call needs the role `operator`. None returns any content.
   * </pre>
   */
  public static final class IndexServiceStub
      extends io.grpc.stub.AbstractAsyncStub<IndexServiceStub> {
    private IndexServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected IndexServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new IndexServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Creates a generation, which the workers fill from the stored parse results while writes go on.
     * Once it is complete, the gate compares it with the serving one, and it takes over unless it is worse.
     * If one with the same profile has not served yet, the answer is that one. If it is unfit it goes on filling, and if
     * it was refused it is checked again.
     * While one with another profile is on its way to serving, the call fails.
     * </pre>
     */
    public void startRebuild(pressmark.v1.IndexServiceProto.StartRebuildRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.Generation> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getStartRebuildMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Every generation with its progress, newest first.
     * </pre>
     */
    public void listGenerations(pressmark.v1.IndexServiceProto.ListGenerationsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.ListGenerationsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListGenerationsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Makes a generation serve, in one step that searches do not notice. Without `force`, it fails unless the
     * generation has every published document and has passed the gate. Promoting the previous generation undoes a
     * rebuild, and needs no gate.
     * </pre>
     */
    public void promote(pressmark.v1.IndexServiceProto.PromoteRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.Generation> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getPromoteMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Deletes a generation that is not serving. This also stops its rebuild.
     * </pre>
     */
    public void dropGeneration(pressmark.v1.IndexServiceProto.DropGenerationRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.DropGenerationResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDropGenerationMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Deletes every document of a tenant, as Delete does, and its question sets.
     * Call it again until `purging` is 0. The log is then cleared of all but the Deletes, whose purge reports show what
     * was erased. The documents' ids stay in those and in tombstones. It does not stop the tenant's writers from adding documents.
     * </pre>
     */
    public void eraseTenant(pressmark.v1.IndexServiceProto.EraseTenantRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.EraseTenantResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getEraseTenantMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service IndexService.
   * <pre>
   * Every call needs the role `operator`. None returns any content.
   * </pre>
   */
  public static final class IndexServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<IndexServiceBlockingV2Stub> {
    private IndexServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected IndexServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new IndexServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Creates a generation, which the workers fill from the stored parse results while writes go on.
     * Once it is complete, the gate compares it with the serving one, and it takes over unless it is worse.
     * If one with the same profile has not served yet, the answer is that one. If it is unfit it goes on filling, and if
     * it was refused it is checked again.
     * While one with another profile is on its way to serving, the call fails.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.Generation startRebuild(pressmark.v1.IndexServiceProto.StartRebuildRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getStartRebuildMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Every generation with its progress, newest first.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.ListGenerationsResponse listGenerations(pressmark.v1.IndexServiceProto.ListGenerationsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListGenerationsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a generation serve, in one step that searches do not notice. Without `force`, it fails unless the
     * generation has every published document and has passed the gate. Promoting the previous generation undoes a
     * rebuild, and needs no gate.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.Generation promote(pressmark.v1.IndexServiceProto.PromoteRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getPromoteMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Deletes a generation that is not serving. This also stops its rebuild.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.DropGenerationResponse dropGeneration(pressmark.v1.IndexServiceProto.DropGenerationRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getDropGenerationMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Deletes every document of a tenant, as Delete does, and its question sets.
     * Call it again until `purging` is 0. The log is then cleared of all but the Deletes, whose purge reports show what
     * was erased. The documents' ids stay in those and in tombstones. It does not stop the tenant's writers from adding documents.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.EraseTenantResponse eraseTenant(pressmark.v1.IndexServiceProto.EraseTenantRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getEraseTenantMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service IndexService.
   * <pre>
   * Every call needs the role `operator`. None returns any content.
   * </pre>
   */
  public static final class IndexServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<IndexServiceBlockingStub> {
    private IndexServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected IndexServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new IndexServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Creates a generation, which the workers fill from the stored parse results while writes go on.
     * Once it is complete, the gate compares it with the serving one, and it takes over unless it is worse.
     * If one with the same profile has not served yet, the answer is that one. If it is unfit it goes on filling, and if
     * it was refused it is checked again.
     * While one with another profile is on its way to serving, the call fails.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.Generation startRebuild(pressmark.v1.IndexServiceProto.StartRebuildRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getStartRebuildMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Every generation with its progress, newest first.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.ListGenerationsResponse listGenerations(pressmark.v1.IndexServiceProto.ListGenerationsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListGenerationsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a generation serve, in one step that searches do not notice. Without `force`, it fails unless the
     * generation has every published document and has passed the gate. Promoting the previous generation undoes a
     * rebuild, and needs no gate.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.Generation promote(pressmark.v1.IndexServiceProto.PromoteRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getPromoteMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Deletes a generation that is not serving. This also stops its rebuild.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.DropGenerationResponse dropGeneration(pressmark.v1.IndexServiceProto.DropGenerationRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDropGenerationMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Deletes every document of a tenant, as Delete does, and its question sets.
     * Call it again until `purging` is 0. The log is then cleared of all but the Deletes, whose purge reports show what
     * was erased. The documents' ids stay in those and in tombstones. It does not stop the tenant's writers from adding documents.
     * </pre>
     */
    public pressmark.v1.IndexServiceProto.EraseTenantResponse eraseTenant(pressmark.v1.IndexServiceProto.EraseTenantRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getEraseTenantMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service IndexService.
   * <pre>
   * Every call needs the role `operator`. None returns any content.
   * </pre>
   */
  public static final class IndexServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<IndexServiceFutureStub> {
    private IndexServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected IndexServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new IndexServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Creates a generation, which the workers fill from the stored parse results while writes go on.
     * Once it is complete, the gate compares it with the serving one, and it takes over unless it is worse.
     * If one with the same profile has not served yet, the answer is that one. If it is unfit it goes on filling, and if
     * it was refused it is checked again.
     * While one with another profile is on its way to serving, the call fails.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.IndexServiceProto.Generation> startRebuild(
        pressmark.v1.IndexServiceProto.StartRebuildRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getStartRebuildMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Every generation with its progress, newest first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.IndexServiceProto.ListGenerationsResponse> listGenerations(
        pressmark.v1.IndexServiceProto.ListGenerationsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListGenerationsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Makes a generation serve, in one step that searches do not notice. Without `force`, it fails unless the
     * generation has every published document and has passed the gate. Promoting the previous generation undoes a
     * rebuild, and needs no gate.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.IndexServiceProto.Generation> promote(
        pressmark.v1.IndexServiceProto.PromoteRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getPromoteMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Deletes a generation that is not serving. This also stops its rebuild.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.IndexServiceProto.DropGenerationResponse> dropGeneration(
        pressmark.v1.IndexServiceProto.DropGenerationRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDropGenerationMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Deletes every document of a tenant, as Delete does, and its question sets.
     * Call it again until `purging` is 0. The log is then cleared of all but the Deletes, whose purge reports show what
     * was erased. The documents' ids stay in those and in tombstones. It does not stop the tenant's writers from adding documents.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.IndexServiceProto.EraseTenantResponse> eraseTenant(
        pressmark.v1.IndexServiceProto.EraseTenantRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getEraseTenantMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_START_REBUILD = 0;
  private static final int METHODID_LIST_GENERATIONS = 1;
  private static final int METHODID_PROMOTE = 2;
  private static final int METHODID_DROP_GENERATION = 3;
  private static final int METHODID_ERASE_TENANT = 4;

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
        case METHODID_START_REBUILD:
          serviceImpl.startRebuild((pressmark.v1.IndexServiceProto.StartRebuildRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.Generation>) responseObserver);
          break;
        case METHODID_LIST_GENERATIONS:
          serviceImpl.listGenerations((pressmark.v1.IndexServiceProto.ListGenerationsRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.ListGenerationsResponse>) responseObserver);
          break;
        case METHODID_PROMOTE:
          serviceImpl.promote((pressmark.v1.IndexServiceProto.PromoteRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.Generation>) responseObserver);
          break;
        case METHODID_DROP_GENERATION:
          serviceImpl.dropGeneration((pressmark.v1.IndexServiceProto.DropGenerationRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.DropGenerationResponse>) responseObserver);
          break;
        case METHODID_ERASE_TENANT:
          serviceImpl.eraseTenant((pressmark.v1.IndexServiceProto.EraseTenantRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.IndexServiceProto.EraseTenantResponse>) responseObserver);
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
          getStartRebuildMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.IndexServiceProto.StartRebuildRequest,
              pressmark.v1.IndexServiceProto.Generation>(
                service, METHODID_START_REBUILD)))
        .addMethod(
          getListGenerationsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.IndexServiceProto.ListGenerationsRequest,
              pressmark.v1.IndexServiceProto.ListGenerationsResponse>(
                service, METHODID_LIST_GENERATIONS)))
        .addMethod(
          getPromoteMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.IndexServiceProto.PromoteRequest,
              pressmark.v1.IndexServiceProto.Generation>(
                service, METHODID_PROMOTE)))
        .addMethod(
          getDropGenerationMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.IndexServiceProto.DropGenerationRequest,
              pressmark.v1.IndexServiceProto.DropGenerationResponse>(
                service, METHODID_DROP_GENERATION)))
        .addMethod(
          getEraseTenantMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.IndexServiceProto.EraseTenantRequest,
              pressmark.v1.IndexServiceProto.EraseTenantResponse>(
                service, METHODID_ERASE_TENANT)))
        .build();
  }

  private static abstract class IndexServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    IndexServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return pressmark.v1.IndexServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("IndexService");
    }
  }

  private static final class IndexServiceFileDescriptorSupplier
      extends IndexServiceBaseDescriptorSupplier {
    IndexServiceFileDescriptorSupplier() {}
  }

  private static final class IndexServiceMethodDescriptorSupplier
      extends IndexServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    IndexServiceMethodDescriptorSupplier(java.lang.String methodName) {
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
      synchronized (IndexServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new IndexServiceFileDescriptorSupplier())
              .addMethod(getStartRebuildMethod())
              .addMethod(getListGenerationsMethod())
              .addMethod(getPromoteMethod())
              .addMethod(getDropGenerationMethod())
              .addMethod(getEraseTenantMethod())
              .build();
        }
      }
    }
    return result;
  }
}
