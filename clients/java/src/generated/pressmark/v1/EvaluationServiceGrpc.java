package pressmark.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Every call needs the role `admin`, and concerns the caller's tenant. No call returns a stored question.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class EvaluationServiceGrpc {

  private EvaluationServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "pressmark.v1.EvaluationService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest,
      pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse> getStoreQuestionSetMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StoreQuestionSet",
      requestType = pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest.class,
      responseType = pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest,
      pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse> getStoreQuestionSetMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest, pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse> getStoreQuestionSetMethod;
    if ((getStoreQuestionSetMethod = EvaluationServiceGrpc.getStoreQuestionSetMethod) == null) {
      synchronized (EvaluationServiceGrpc.class) {
        if ((getStoreQuestionSetMethod = EvaluationServiceGrpc.getStoreQuestionSetMethod) == null) {
          EvaluationServiceGrpc.getStoreQuestionSetMethod = getStoreQuestionSetMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest, pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StoreQuestionSet"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse.getDefaultInstance()))
              .setSchemaDescriptor(new EvaluationServiceMethodDescriptorSupplier("StoreQuestionSet"))
              .build();
        }
      }
    }
    return getStoreQuestionSetMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest,
      pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse> getListQuestionSetsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListQuestionSets",
      requestType = pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest.class,
      responseType = pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest,
      pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse> getListQuestionSetsMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest, pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse> getListQuestionSetsMethod;
    if ((getListQuestionSetsMethod = EvaluationServiceGrpc.getListQuestionSetsMethod) == null) {
      synchronized (EvaluationServiceGrpc.class) {
        if ((getListQuestionSetsMethod = EvaluationServiceGrpc.getListQuestionSetsMethod) == null) {
          EvaluationServiceGrpc.getListQuestionSetsMethod = getListQuestionSetsMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest, pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListQuestionSets"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new EvaluationServiceMethodDescriptorSupplier("ListQuestionSets"))
              .build();
        }
      }
    }
    return getListQuestionSetsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest,
      pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse> getDeleteQuestionSetMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DeleteQuestionSet",
      requestType = pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest.class,
      responseType = pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest,
      pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse> getDeleteQuestionSetMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest, pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse> getDeleteQuestionSetMethod;
    if ((getDeleteQuestionSetMethod = EvaluationServiceGrpc.getDeleteQuestionSetMethod) == null) {
      synchronized (EvaluationServiceGrpc.class) {
        if ((getDeleteQuestionSetMethod = EvaluationServiceGrpc.getDeleteQuestionSetMethod) == null) {
          EvaluationServiceGrpc.getDeleteQuestionSetMethod = getDeleteQuestionSetMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest, pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DeleteQuestionSet"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse.getDefaultInstance()))
              .setSchemaDescriptor(new EvaluationServiceMethodDescriptorSupplier("DeleteQuestionSet"))
              .build();
        }
      }
    }
    return getDeleteQuestionSetMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static EvaluationServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<EvaluationServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<EvaluationServiceStub>() {
        @java.lang.Override
        public EvaluationServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new EvaluationServiceStub(channel, callOptions);
        }
      };
    return EvaluationServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static EvaluationServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<EvaluationServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<EvaluationServiceBlockingV2Stub>() {
        @java.lang.Override
        public EvaluationServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new EvaluationServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return EvaluationServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static EvaluationServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<EvaluationServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<EvaluationServiceBlockingStub>() {
        @java.lang.Override
        public EvaluationServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new EvaluationServiceBlockingStub(channel, callOptions);
        }
      };
    return EvaluationServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static EvaluationServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<EvaluationServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<EvaluationServiceFutureStub>() {
        @java.lang.Override
        public EvaluationServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new EvaluationServiceFutureStub(channel, callOptions);
        }
      };
    return EvaluationServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Every call needs the role `admin`, and concerns the caller's tenant. No call returns a stored question.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Stores a set, in place of any with the same id. A tenant can have 16.
     * From then on it gates every rebuild, and the Promote of every generation that has not served before.
     * </pre>
     */
    default void storeQuestionSet(pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStoreQuestionSetMethod(), responseObserver);
    }

    /**
     * <pre>
     * The tenant's sets, in order of id.
     * </pre>
     */
    default void listQuestionSets(pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListQuestionSetsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Deletes a set.
     * </pre>
     */
    default void deleteQuestionSet(pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDeleteQuestionSetMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service EvaluationService.
   * <pre>
   * Every call needs the role `admin`, and concerns the caller's tenant. No call returns a stored question.
   * </pre>
   */
  public static abstract class EvaluationServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return EvaluationServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service EvaluationService.
   * <pre>
   * Every call needs the role `admin`, and concerns the caller's tenant. No call returns a stored question.
   * </pre>
   */
  public static final class EvaluationServiceStub
      extends io.grpc.stub.AbstractAsyncStub<EvaluationServiceStub> {
    private EvaluationServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected EvaluationServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new EvaluationServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a set, in place of any with the same id. A tenant can have 16.
     * From then on it gates every rebuild, and the Promote of every generation that has not served before.
     * </pre>
     */
    public void storeQuestionSet(pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getStoreQuestionSetMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The tenant's sets, in order of id.
     * </pre>
     */
    public void listQuestionSets(pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListQuestionSetsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Deletes a set.
     * </pre>
     */
    public void deleteQuestionSet(pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDeleteQuestionSetMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service EvaluationService.
   * <pre>
   * Every call needs the role `admin`, and concerns the caller's tenant. No call returns a stored question.
   * </pre>
   */
  public static final class EvaluationServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<EvaluationServiceBlockingV2Stub> {
    private EvaluationServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected EvaluationServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new EvaluationServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a set, in place of any with the same id. A tenant can have 16.
     * From then on it gates every rebuild, and the Promote of every generation that has not served before.
     * </pre>
     */
    public pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse storeQuestionSet(pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getStoreQuestionSetMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The tenant's sets, in order of id.
     * </pre>
     */
    public pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse listQuestionSets(pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListQuestionSetsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Deletes a set.
     * </pre>
     */
    public pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse deleteQuestionSet(pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getDeleteQuestionSetMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service EvaluationService.
   * <pre>
   * Every call needs the role `admin`, and concerns the caller's tenant. No call returns a stored question.
   * </pre>
   */
  public static final class EvaluationServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<EvaluationServiceBlockingStub> {
    private EvaluationServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected EvaluationServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new EvaluationServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a set, in place of any with the same id. A tenant can have 16.
     * From then on it gates every rebuild, and the Promote of every generation that has not served before.
     * </pre>
     */
    public pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse storeQuestionSet(pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getStoreQuestionSetMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The tenant's sets, in order of id.
     * </pre>
     */
    public pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse listQuestionSets(pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListQuestionSetsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Deletes a set.
     * </pre>
     */
    public pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse deleteQuestionSet(pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDeleteQuestionSetMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service EvaluationService.
   * <pre>
   * Every call needs the role `admin`, and concerns the caller's tenant. No call returns a stored question.
   * </pre>
   */
  public static final class EvaluationServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<EvaluationServiceFutureStub> {
    private EvaluationServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected EvaluationServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new EvaluationServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a set, in place of any with the same id. A tenant can have 16.
     * From then on it gates every rebuild, and the Promote of every generation that has not served before.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse> storeQuestionSet(
        pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getStoreQuestionSetMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The tenant's sets, in order of id.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse> listQuestionSets(
        pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListQuestionSetsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Deletes a set.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse> deleteQuestionSet(
        pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDeleteQuestionSetMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_STORE_QUESTION_SET = 0;
  private static final int METHODID_LIST_QUESTION_SETS = 1;
  private static final int METHODID_DELETE_QUESTION_SET = 2;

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
        case METHODID_STORE_QUESTION_SET:
          serviceImpl.storeQuestionSet((pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse>) responseObserver);
          break;
        case METHODID_LIST_QUESTION_SETS:
          serviceImpl.listQuestionSets((pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse>) responseObserver);
          break;
        case METHODID_DELETE_QUESTION_SET:
          serviceImpl.deleteQuestionSet((pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse>) responseObserver);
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
          getStoreQuestionSetMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.EvaluationServiceProto.StoreQuestionSetRequest,
              pressmark.v1.EvaluationServiceProto.StoreQuestionSetResponse>(
                service, METHODID_STORE_QUESTION_SET)))
        .addMethod(
          getListQuestionSetsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.EvaluationServiceProto.ListQuestionSetsRequest,
              pressmark.v1.EvaluationServiceProto.ListQuestionSetsResponse>(
                service, METHODID_LIST_QUESTION_SETS)))
        .addMethod(
          getDeleteQuestionSetMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.EvaluationServiceProto.DeleteQuestionSetRequest,
              pressmark.v1.EvaluationServiceProto.DeleteQuestionSetResponse>(
                service, METHODID_DELETE_QUESTION_SET)))
        .build();
  }

  private static abstract class EvaluationServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    EvaluationServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return pressmark.v1.EvaluationServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("EvaluationService");
    }
  }

  private static final class EvaluationServiceFileDescriptorSupplier
      extends EvaluationServiceBaseDescriptorSupplier {
    EvaluationServiceFileDescriptorSupplier() {}
  }

  private static final class EvaluationServiceMethodDescriptorSupplier
      extends EvaluationServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    EvaluationServiceMethodDescriptorSupplier(java.lang.String methodName) {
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
      synchronized (EvaluationServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new EvaluationServiceFileDescriptorSupplier())
              .addMethod(getStoreQuestionSetMethod())
              .addMethod(getListQuestionSetsMethod())
              .addMethod(getDeleteQuestionSetMethod())
              .build();
        }
      }
    }
    return result;
  }
}
