package pressmark.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Every call sees only the token's tenant, and returns nothing of any document's text. An `admin` may make them all,
 * and a `writer` GetTrace. They reach back as far as the log does (PRESSMARK_LOG_DAYS), and to each document's latest
 * job however old it is.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class ReportServiceGrpc {

  private ReportServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "pressmark.v1.ReportService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.ListLogRequest,
      pressmark.v1.ReportServiceProto.ListLogResponse> getListLogMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListLog",
      requestType = pressmark.v1.ReportServiceProto.ListLogRequest.class,
      responseType = pressmark.v1.ReportServiceProto.ListLogResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.ListLogRequest,
      pressmark.v1.ReportServiceProto.ListLogResponse> getListLogMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.ListLogRequest, pressmark.v1.ReportServiceProto.ListLogResponse> getListLogMethod;
    if ((getListLogMethod = ReportServiceGrpc.getListLogMethod) == null) {
      synchronized (ReportServiceGrpc.class) {
        if ((getListLogMethod = ReportServiceGrpc.getListLogMethod) == null) {
          ReportServiceGrpc.getListLogMethod = getListLogMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ReportServiceProto.ListLogRequest, pressmark.v1.ReportServiceProto.ListLogResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListLog"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReportServiceProto.ListLogRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReportServiceProto.ListLogResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReportServiceMethodDescriptorSupplier("ListLog"))
              .build();
        }
      }
    }
    return getListLogMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.GetTraceRequest,
      pressmark.v1.ReportServiceProto.Trace> getGetTraceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetTrace",
      requestType = pressmark.v1.ReportServiceProto.GetTraceRequest.class,
      responseType = pressmark.v1.ReportServiceProto.Trace.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.GetTraceRequest,
      pressmark.v1.ReportServiceProto.Trace> getGetTraceMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.GetTraceRequest, pressmark.v1.ReportServiceProto.Trace> getGetTraceMethod;
    if ((getGetTraceMethod = ReportServiceGrpc.getGetTraceMethod) == null) {
      synchronized (ReportServiceGrpc.class) {
        if ((getGetTraceMethod = ReportServiceGrpc.getGetTraceMethod) == null) {
          ReportServiceGrpc.getGetTraceMethod = getGetTraceMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ReportServiceProto.GetTraceRequest, pressmark.v1.ReportServiceProto.Trace>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetTrace"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReportServiceProto.GetTraceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReportServiceProto.Trace.getDefaultInstance()))
              .setSchemaDescriptor(new ReportServiceMethodDescriptorSupplier("GetTrace"))
              .build();
        }
      }
    }
    return getGetTraceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.GetQualityReportRequest,
      pressmark.v1.ReportServiceProto.QualityReport> getGetQualityReportMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetQualityReport",
      requestType = pressmark.v1.ReportServiceProto.GetQualityReportRequest.class,
      responseType = pressmark.v1.ReportServiceProto.QualityReport.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.GetQualityReportRequest,
      pressmark.v1.ReportServiceProto.QualityReport> getGetQualityReportMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ReportServiceProto.GetQualityReportRequest, pressmark.v1.ReportServiceProto.QualityReport> getGetQualityReportMethod;
    if ((getGetQualityReportMethod = ReportServiceGrpc.getGetQualityReportMethod) == null) {
      synchronized (ReportServiceGrpc.class) {
        if ((getGetQualityReportMethod = ReportServiceGrpc.getGetQualityReportMethod) == null) {
          ReportServiceGrpc.getGetQualityReportMethod = getGetQualityReportMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ReportServiceProto.GetQualityReportRequest, pressmark.v1.ReportServiceProto.QualityReport>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetQualityReport"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReportServiceProto.GetQualityReportRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReportServiceProto.QualityReport.getDefaultInstance()))
              .setSchemaDescriptor(new ReportServiceMethodDescriptorSupplier("GetQualityReport"))
              .build();
        }
      }
    }
    return getGetQualityReportMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static ReportServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReportServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReportServiceStub>() {
        @java.lang.Override
        public ReportServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReportServiceStub(channel, callOptions);
        }
      };
    return ReportServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static ReportServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReportServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReportServiceBlockingV2Stub>() {
        @java.lang.Override
        public ReportServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReportServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return ReportServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static ReportServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReportServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReportServiceBlockingStub>() {
        @java.lang.Override
        public ReportServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReportServiceBlockingStub(channel, callOptions);
        }
      };
    return ReportServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static ReportServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReportServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReportServiceFutureStub>() {
        @java.lang.Override
        public ReportServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReportServiceFutureStub(channel, callOptions);
        }
      };
    return ReportServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Every call sees only the token's tenant, and returns nothing of any document's text. An `admin` may make them all,
   * and a `writer` GetTrace. They reach back as far as the log does (PRESSMARK_LOG_DAYS), and to each document's latest
   * job however old it is.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * The tenant's jobs, and the calls that started none, newest first.
     * </pre>
     */
    default void listLog(pressmark.v1.ReportServiceProto.ListLogRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.ListLogResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListLogMethod(), responseObserver);
    }

    /**
     * <pre>
     * The story of one job as of now, on to whatever later replaced or purged its revision.
     * </pre>
     */
    default void getTrace(pressmark.v1.ReportServiceProto.GetTraceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.Trace> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetTraceMethod(), responseObserver);
    }

    /**
     * <pre>
     * Failures, holds and findings among the files that were judged, over time, and the rates that jumped.
     * </pre>
     */
    default void getQualityReport(pressmark.v1.ReportServiceProto.GetQualityReportRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.QualityReport> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetQualityReportMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service ReportService.
   * <pre>
   * Every call sees only the token's tenant, and returns nothing of any document's text. An `admin` may make them all,
   * and a `writer` GetTrace. They reach back as far as the log does (PRESSMARK_LOG_DAYS), and to each document's latest
   * job however old it is.
   * </pre>
   */
  public static abstract class ReportServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return ReportServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service ReportService.
   * <pre>
   * Every call sees only the token's tenant, and returns nothing of any document's text. An `admin` may make them all,
   * and a `writer` GetTrace. They reach back as far as the log does (PRESSMARK_LOG_DAYS), and to each document's latest
   * job however old it is.
   * </pre>
   */
  public static final class ReportServiceStub
      extends io.grpc.stub.AbstractAsyncStub<ReportServiceStub> {
    private ReportServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReportServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReportServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * The tenant's jobs, and the calls that started none, newest first.
     * </pre>
     */
    public void listLog(pressmark.v1.ReportServiceProto.ListLogRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.ListLogResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListLogMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The story of one job as of now, on to whatever later replaced or purged its revision.
     * </pre>
     */
    public void getTrace(pressmark.v1.ReportServiceProto.GetTraceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.Trace> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetTraceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Failures, holds and findings among the files that were judged, over time, and the rates that jumped.
     * </pre>
     */
    public void getQualityReport(pressmark.v1.ReportServiceProto.GetQualityReportRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.QualityReport> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetQualityReportMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service ReportService.
   * <pre>
   * Every call sees only the token's tenant, and returns nothing of any document's text. An `admin` may make them all,
   * and a `writer` GetTrace. They reach back as far as the log does (PRESSMARK_LOG_DAYS), and to each document's latest
   * job however old it is.
   * </pre>
   */
  public static final class ReportServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<ReportServiceBlockingV2Stub> {
    private ReportServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReportServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReportServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * The tenant's jobs, and the calls that started none, newest first.
     * </pre>
     */
    public pressmark.v1.ReportServiceProto.ListLogResponse listLog(pressmark.v1.ReportServiceProto.ListLogRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListLogMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The story of one job as of now, on to whatever later replaced or purged its revision.
     * </pre>
     */
    public pressmark.v1.ReportServiceProto.Trace getTrace(pressmark.v1.ReportServiceProto.GetTraceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetTraceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Failures, holds and findings among the files that were judged, over time, and the rates that jumped.
     * </pre>
     */
    public pressmark.v1.ReportServiceProto.QualityReport getQualityReport(pressmark.v1.ReportServiceProto.GetQualityReportRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetQualityReportMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service ReportService.
   * <pre>
   * Every call sees only the token's tenant, and returns nothing of any document's text. An `admin` may make them all,
   * and a `writer` GetTrace. They reach back as far as the log does (PRESSMARK_LOG_DAYS), and to each document's latest
   * job however old it is.
   * </pre>
   */
  public static final class ReportServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<ReportServiceBlockingStub> {
    private ReportServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReportServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReportServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * The tenant's jobs, and the calls that started none, newest first.
     * </pre>
     */
    public pressmark.v1.ReportServiceProto.ListLogResponse listLog(pressmark.v1.ReportServiceProto.ListLogRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListLogMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The story of one job as of now, on to whatever later replaced or purged its revision.
     * </pre>
     */
    public pressmark.v1.ReportServiceProto.Trace getTrace(pressmark.v1.ReportServiceProto.GetTraceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetTraceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Failures, holds and findings among the files that were judged, over time, and the rates that jumped.
     * </pre>
     */
    public pressmark.v1.ReportServiceProto.QualityReport getQualityReport(pressmark.v1.ReportServiceProto.GetQualityReportRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetQualityReportMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service ReportService.
   * <pre>
   * Every call sees only the token's tenant, and returns nothing of any document's text. An `admin` may make them all,
   * and a `writer` GetTrace. They reach back as far as the log does (PRESSMARK_LOG_DAYS), and to each document's latest
   * job however old it is.
   * </pre>
   */
  public static final class ReportServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<ReportServiceFutureStub> {
    private ReportServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReportServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReportServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * The tenant's jobs, and the calls that started none, newest first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ReportServiceProto.ListLogResponse> listLog(
        pressmark.v1.ReportServiceProto.ListLogRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListLogMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The story of one job as of now, on to whatever later replaced or purged its revision.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ReportServiceProto.Trace> getTrace(
        pressmark.v1.ReportServiceProto.GetTraceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetTraceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Failures, holds and findings among the files that were judged, over time, and the rates that jumped.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ReportServiceProto.QualityReport> getQualityReport(
        pressmark.v1.ReportServiceProto.GetQualityReportRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetQualityReportMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_LIST_LOG = 0;
  private static final int METHODID_GET_TRACE = 1;
  private static final int METHODID_GET_QUALITY_REPORT = 2;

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
        case METHODID_LIST_LOG:
          serviceImpl.listLog((pressmark.v1.ReportServiceProto.ListLogRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.ListLogResponse>) responseObserver);
          break;
        case METHODID_GET_TRACE:
          serviceImpl.getTrace((pressmark.v1.ReportServiceProto.GetTraceRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.Trace>) responseObserver);
          break;
        case METHODID_GET_QUALITY_REPORT:
          serviceImpl.getQualityReport((pressmark.v1.ReportServiceProto.GetQualityReportRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ReportServiceProto.QualityReport>) responseObserver);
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
          getListLogMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ReportServiceProto.ListLogRequest,
              pressmark.v1.ReportServiceProto.ListLogResponse>(
                service, METHODID_LIST_LOG)))
        .addMethod(
          getGetTraceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ReportServiceProto.GetTraceRequest,
              pressmark.v1.ReportServiceProto.Trace>(
                service, METHODID_GET_TRACE)))
        .addMethod(
          getGetQualityReportMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ReportServiceProto.GetQualityReportRequest,
              pressmark.v1.ReportServiceProto.QualityReport>(
                service, METHODID_GET_QUALITY_REPORT)))
        .build();
  }

  private static abstract class ReportServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    ReportServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return pressmark.v1.ReportServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("ReportService");
    }
  }

  private static final class ReportServiceFileDescriptorSupplier
      extends ReportServiceBaseDescriptorSupplier {
    ReportServiceFileDescriptorSupplier() {}
  }

  private static final class ReportServiceMethodDescriptorSupplier
      extends ReportServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    ReportServiceMethodDescriptorSupplier(java.lang.String methodName) {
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
      synchronized (ReportServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new ReportServiceFileDescriptorSupplier())
              .addMethod(getListLogMethod())
              .addMethod(getGetTraceMethod())
              .addMethod(getGetQualityReportMethod())
              .build();
        }
      }
    }
    return result;
  }
}
