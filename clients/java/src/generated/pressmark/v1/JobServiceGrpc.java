package pressmark.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Every call sees only the jobs of the token's tenant. A `writer` may make them all, an `admin` all but
 * CancelJob and RecordSkips, and a `reviewer` GetJob and WatchJob for the sources that it reviews.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class JobServiceGrpc {

  private JobServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "pressmark.v1.JobService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.GetJobRequest,
      pressmark.v1.JobProto.Job> getGetJobMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetJob",
      requestType = pressmark.v1.JobServiceProto.GetJobRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.GetJobRequest,
      pressmark.v1.JobProto.Job> getGetJobMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.GetJobRequest, pressmark.v1.JobProto.Job> getGetJobMethod;
    if ((getGetJobMethod = JobServiceGrpc.getGetJobMethod) == null) {
      synchronized (JobServiceGrpc.class) {
        if ((getGetJobMethod = JobServiceGrpc.getGetJobMethod) == null) {
          JobServiceGrpc.getGetJobMethod = getGetJobMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.JobServiceProto.GetJobRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetJob"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.GetJobRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new JobServiceMethodDescriptorSupplier("GetJob"))
              .build();
        }
      }
    }
    return getGetJobMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.BatchGetJobsRequest,
      pressmark.v1.JobServiceProto.BatchGetJobsResponse> getBatchGetJobsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "BatchGetJobs",
      requestType = pressmark.v1.JobServiceProto.BatchGetJobsRequest.class,
      responseType = pressmark.v1.JobServiceProto.BatchGetJobsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.BatchGetJobsRequest,
      pressmark.v1.JobServiceProto.BatchGetJobsResponse> getBatchGetJobsMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.BatchGetJobsRequest, pressmark.v1.JobServiceProto.BatchGetJobsResponse> getBatchGetJobsMethod;
    if ((getBatchGetJobsMethod = JobServiceGrpc.getBatchGetJobsMethod) == null) {
      synchronized (JobServiceGrpc.class) {
        if ((getBatchGetJobsMethod = JobServiceGrpc.getBatchGetJobsMethod) == null) {
          JobServiceGrpc.getBatchGetJobsMethod = getBatchGetJobsMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.JobServiceProto.BatchGetJobsRequest, pressmark.v1.JobServiceProto.BatchGetJobsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "BatchGetJobs"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.BatchGetJobsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.BatchGetJobsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new JobServiceMethodDescriptorSupplier("BatchGetJobs"))
              .build();
        }
      }
    }
    return getBatchGetJobsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.WatchJobRequest,
      pressmark.v1.JobProto.Job> getWatchJobMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "WatchJob",
      requestType = pressmark.v1.JobServiceProto.WatchJobRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.WatchJobRequest,
      pressmark.v1.JobProto.Job> getWatchJobMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.WatchJobRequest, pressmark.v1.JobProto.Job> getWatchJobMethod;
    if ((getWatchJobMethod = JobServiceGrpc.getWatchJobMethod) == null) {
      synchronized (JobServiceGrpc.class) {
        if ((getWatchJobMethod = JobServiceGrpc.getWatchJobMethod) == null) {
          JobServiceGrpc.getWatchJobMethod = getWatchJobMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.JobServiceProto.WatchJobRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "WatchJob"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.WatchJobRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new JobServiceMethodDescriptorSupplier("WatchJob"))
              .build();
        }
      }
    }
    return getWatchJobMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.ListJobsRequest,
      pressmark.v1.JobServiceProto.ListJobsResponse> getListJobsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListJobs",
      requestType = pressmark.v1.JobServiceProto.ListJobsRequest.class,
      responseType = pressmark.v1.JobServiceProto.ListJobsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.ListJobsRequest,
      pressmark.v1.JobServiceProto.ListJobsResponse> getListJobsMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.ListJobsRequest, pressmark.v1.JobServiceProto.ListJobsResponse> getListJobsMethod;
    if ((getListJobsMethod = JobServiceGrpc.getListJobsMethod) == null) {
      synchronized (JobServiceGrpc.class) {
        if ((getListJobsMethod = JobServiceGrpc.getListJobsMethod) == null) {
          JobServiceGrpc.getListJobsMethod = getListJobsMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.JobServiceProto.ListJobsRequest, pressmark.v1.JobServiceProto.ListJobsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListJobs"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.ListJobsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.ListJobsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new JobServiceMethodDescriptorSupplier("ListJobs"))
              .build();
        }
      }
    }
    return getListJobsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.CancelJobRequest,
      pressmark.v1.JobProto.Job> getCancelJobMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CancelJob",
      requestType = pressmark.v1.JobServiceProto.CancelJobRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.CancelJobRequest,
      pressmark.v1.JobProto.Job> getCancelJobMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.CancelJobRequest, pressmark.v1.JobProto.Job> getCancelJobMethod;
    if ((getCancelJobMethod = JobServiceGrpc.getCancelJobMethod) == null) {
      synchronized (JobServiceGrpc.class) {
        if ((getCancelJobMethod = JobServiceGrpc.getCancelJobMethod) == null) {
          JobServiceGrpc.getCancelJobMethod = getCancelJobMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.JobServiceProto.CancelJobRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CancelJob"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.CancelJobRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new JobServiceMethodDescriptorSupplier("CancelJob"))
              .build();
        }
      }
    }
    return getCancelJobMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.GetBatchRequest,
      pressmark.v1.JobProto.Batch> getGetBatchMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetBatch",
      requestType = pressmark.v1.JobServiceProto.GetBatchRequest.class,
      responseType = pressmark.v1.JobProto.Batch.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.GetBatchRequest,
      pressmark.v1.JobProto.Batch> getGetBatchMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.GetBatchRequest, pressmark.v1.JobProto.Batch> getGetBatchMethod;
    if ((getGetBatchMethod = JobServiceGrpc.getGetBatchMethod) == null) {
      synchronized (JobServiceGrpc.class) {
        if ((getGetBatchMethod = JobServiceGrpc.getGetBatchMethod) == null) {
          JobServiceGrpc.getGetBatchMethod = getGetBatchMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.JobServiceProto.GetBatchRequest, pressmark.v1.JobProto.Batch>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetBatch"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.GetBatchRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Batch.getDefaultInstance()))
              .setSchemaDescriptor(new JobServiceMethodDescriptorSupplier("GetBatch"))
              .build();
        }
      }
    }
    return getGetBatchMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.ListBatchesRequest,
      pressmark.v1.JobServiceProto.ListBatchesResponse> getListBatchesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListBatches",
      requestType = pressmark.v1.JobServiceProto.ListBatchesRequest.class,
      responseType = pressmark.v1.JobServiceProto.ListBatchesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.ListBatchesRequest,
      pressmark.v1.JobServiceProto.ListBatchesResponse> getListBatchesMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.ListBatchesRequest, pressmark.v1.JobServiceProto.ListBatchesResponse> getListBatchesMethod;
    if ((getListBatchesMethod = JobServiceGrpc.getListBatchesMethod) == null) {
      synchronized (JobServiceGrpc.class) {
        if ((getListBatchesMethod = JobServiceGrpc.getListBatchesMethod) == null) {
          JobServiceGrpc.getListBatchesMethod = getListBatchesMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.JobServiceProto.ListBatchesRequest, pressmark.v1.JobServiceProto.ListBatchesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListBatches"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.ListBatchesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.ListBatchesResponse.getDefaultInstance()))
              .setSchemaDescriptor(new JobServiceMethodDescriptorSupplier("ListBatches"))
              .build();
        }
      }
    }
    return getListBatchesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.RecordSkipsRequest,
      pressmark.v1.JobServiceProto.RecordSkipsResponse> getRecordSkipsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RecordSkips",
      requestType = pressmark.v1.JobServiceProto.RecordSkipsRequest.class,
      responseType = pressmark.v1.JobServiceProto.RecordSkipsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.RecordSkipsRequest,
      pressmark.v1.JobServiceProto.RecordSkipsResponse> getRecordSkipsMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.JobServiceProto.RecordSkipsRequest, pressmark.v1.JobServiceProto.RecordSkipsResponse> getRecordSkipsMethod;
    if ((getRecordSkipsMethod = JobServiceGrpc.getRecordSkipsMethod) == null) {
      synchronized (JobServiceGrpc.class) {
        if ((getRecordSkipsMethod = JobServiceGrpc.getRecordSkipsMethod) == null) {
          JobServiceGrpc.getRecordSkipsMethod = getRecordSkipsMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.JobServiceProto.RecordSkipsRequest, pressmark.v1.JobServiceProto.RecordSkipsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RecordSkips"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.RecordSkipsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobServiceProto.RecordSkipsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new JobServiceMethodDescriptorSupplier("RecordSkips"))
              .build();
        }
      }
    }
    return getRecordSkipsMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static JobServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<JobServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<JobServiceStub>() {
        @java.lang.Override
        public JobServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new JobServiceStub(channel, callOptions);
        }
      };
    return JobServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static JobServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<JobServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<JobServiceBlockingV2Stub>() {
        @java.lang.Override
        public JobServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new JobServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return JobServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static JobServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<JobServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<JobServiceBlockingStub>() {
        @java.lang.Override
        public JobServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new JobServiceBlockingStub(channel, callOptions);
        }
      };
    return JobServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static JobServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<JobServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<JobServiceFutureStub>() {
        @java.lang.Override
        public JobServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new JobServiceFutureStub(channel, callOptions);
        }
      };
    return JobServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Every call sees only the jobs of the token's tenant. A `writer` may make them all, an `admin` all but
   * CancelJob and RecordSkips, and a `reviewer` GetJob and WatchJob for the sources that it reviews.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * A job as of now.
     * </pre>
     */
    default void getJob(pressmark.v1.JobServiceProto.GetJobRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetJobMethod(), responseObserver);
    }

    /**
     * <pre>
     * GetJob for many jobs in one round trip. It fails if any of them is not found.
     * </pre>
     */
    default void batchGetJobs(pressmark.v1.JobServiceProto.BatchGetJobsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.BatchGetJobsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getBatchGetJobsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Sends the job as it is now, and again when it changes. The stream ends once the job is at rest.
     * </pre>
     */
    default void watchJob(pressmark.v1.JobServiceProto.WatchJobRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getWatchJobMethod(), responseObserver);
    }

    /**
     * <pre>
     * The tenant's jobs, newest first.
     * </pre>
     */
    default void listJobs(pressmark.v1.JobServiceProto.ListJobsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.ListJobsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListJobsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Stops a revision that is not yet published: once this returns, it never will be. Access that it narrowed stays
     * narrow. An update or a Delete has already taken effect, and cannot be cancelled.
     * </pre>
     */
    default void cancelJob(pressmark.v1.JobServiceProto.CancelJobRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCancelJobMethod(), responseObserver);
    }

    /**
     * <pre>
     * A batch, with every call that had been answered when this one began counted once.
     * </pre>
     */
    default void getBatch(pressmark.v1.JobServiceProto.GetBatchRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Batch> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetBatchMethod(), responseObserver);
    }

    /**
     * <pre>
     * The tenant's batches, by their latest calls, newest first. One that gets a call meanwhile moves to the first page.
     * </pre>
     */
    default void listBatches(pressmark.v1.JobServiceProto.ListBatchesRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.ListBatchesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListBatchesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Counts and logs files that the caller passed over and never sent. Naming a file again counts it once.
     * </pre>
     */
    default void recordSkips(pressmark.v1.JobServiceProto.RecordSkipsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.RecordSkipsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRecordSkipsMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service JobService.
   * <pre>
   * Every call sees only the jobs of the token's tenant. A `writer` may make them all, an `admin` all but
   * CancelJob and RecordSkips, and a `reviewer` GetJob and WatchJob for the sources that it reviews.
   * </pre>
   */
  public static abstract class JobServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return JobServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service JobService.
   * <pre>
   * Every call sees only the jobs of the token's tenant. A `writer` may make them all, an `admin` all but
   * CancelJob and RecordSkips, and a `reviewer` GetJob and WatchJob for the sources that it reviews.
   * </pre>
   */
  public static final class JobServiceStub
      extends io.grpc.stub.AbstractAsyncStub<JobServiceStub> {
    private JobServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected JobServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new JobServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * A job as of now.
     * </pre>
     */
    public void getJob(pressmark.v1.JobServiceProto.GetJobRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetJobMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * GetJob for many jobs in one round trip. It fails if any of them is not found.
     * </pre>
     */
    public void batchGetJobs(pressmark.v1.JobServiceProto.BatchGetJobsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.BatchGetJobsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getBatchGetJobsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Sends the job as it is now, and again when it changes. The stream ends once the job is at rest.
     * </pre>
     */
    public void watchJob(pressmark.v1.JobServiceProto.WatchJobRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getWatchJobMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The tenant's jobs, newest first.
     * </pre>
     */
    public void listJobs(pressmark.v1.JobServiceProto.ListJobsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.ListJobsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListJobsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Stops a revision that is not yet published: once this returns, it never will be. Access that it narrowed stays
     * narrow. An update or a Delete has already taken effect, and cannot be cancelled.
     * </pre>
     */
    public void cancelJob(pressmark.v1.JobServiceProto.CancelJobRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCancelJobMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * A batch, with every call that had been answered when this one began counted once.
     * </pre>
     */
    public void getBatch(pressmark.v1.JobServiceProto.GetBatchRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Batch> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetBatchMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The tenant's batches, by their latest calls, newest first. One that gets a call meanwhile moves to the first page.
     * </pre>
     */
    public void listBatches(pressmark.v1.JobServiceProto.ListBatchesRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.ListBatchesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListBatchesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Counts and logs files that the caller passed over and never sent. Naming a file again counts it once.
     * </pre>
     */
    public void recordSkips(pressmark.v1.JobServiceProto.RecordSkipsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.RecordSkipsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRecordSkipsMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service JobService.
   * <pre>
   * Every call sees only the jobs of the token's tenant. A `writer` may make them all, an `admin` all but
   * CancelJob and RecordSkips, and a `reviewer` GetJob and WatchJob for the sources that it reviews.
   * </pre>
   */
  public static final class JobServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<JobServiceBlockingV2Stub> {
    private JobServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected JobServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new JobServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * A job as of now.
     * </pre>
     */
    public pressmark.v1.JobProto.Job getJob(pressmark.v1.JobServiceProto.GetJobRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetJobMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * GetJob for many jobs in one round trip. It fails if any of them is not found.
     * </pre>
     */
    public pressmark.v1.JobServiceProto.BatchGetJobsResponse batchGetJobs(pressmark.v1.JobServiceProto.BatchGetJobsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getBatchGetJobsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Sends the job as it is now, and again when it changes. The stream ends once the job is at rest.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, pressmark.v1.JobProto.Job>
        watchJob(pressmark.v1.JobServiceProto.WatchJobRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getWatchJobMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The tenant's jobs, newest first.
     * </pre>
     */
    public pressmark.v1.JobServiceProto.ListJobsResponse listJobs(pressmark.v1.JobServiceProto.ListJobsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListJobsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Stops a revision that is not yet published: once this returns, it never will be. Access that it narrowed stays
     * narrow. An update or a Delete has already taken effect, and cannot be cancelled.
     * </pre>
     */
    public pressmark.v1.JobProto.Job cancelJob(pressmark.v1.JobServiceProto.CancelJobRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCancelJobMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A batch, with every call that had been answered when this one began counted once.
     * </pre>
     */
    public pressmark.v1.JobProto.Batch getBatch(pressmark.v1.JobServiceProto.GetBatchRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetBatchMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The tenant's batches, by their latest calls, newest first. One that gets a call meanwhile moves to the first page.
     * </pre>
     */
    public pressmark.v1.JobServiceProto.ListBatchesResponse listBatches(pressmark.v1.JobServiceProto.ListBatchesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListBatchesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Counts and logs files that the caller passed over and never sent. Naming a file again counts it once.
     * </pre>
     */
    public pressmark.v1.JobServiceProto.RecordSkipsResponse recordSkips(pressmark.v1.JobServiceProto.RecordSkipsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRecordSkipsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service JobService.
   * <pre>
   * Every call sees only the jobs of the token's tenant. A `writer` may make them all, an `admin` all but
   * CancelJob and RecordSkips, and a `reviewer` GetJob and WatchJob for the sources that it reviews.
   * </pre>
   */
  public static final class JobServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<JobServiceBlockingStub> {
    private JobServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected JobServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new JobServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * A job as of now.
     * </pre>
     */
    public pressmark.v1.JobProto.Job getJob(pressmark.v1.JobServiceProto.GetJobRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetJobMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * GetJob for many jobs in one round trip. It fails if any of them is not found.
     * </pre>
     */
    public pressmark.v1.JobServiceProto.BatchGetJobsResponse batchGetJobs(pressmark.v1.JobServiceProto.BatchGetJobsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getBatchGetJobsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Sends the job as it is now, and again when it changes. The stream ends once the job is at rest.
     * </pre>
     */
    public java.util.Iterator<pressmark.v1.JobProto.Job> watchJob(
        pressmark.v1.JobServiceProto.WatchJobRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getWatchJobMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The tenant's jobs, newest first.
     * </pre>
     */
    public pressmark.v1.JobServiceProto.ListJobsResponse listJobs(pressmark.v1.JobServiceProto.ListJobsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListJobsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Stops a revision that is not yet published: once this returns, it never will be. Access that it narrowed stays
     * narrow. An update or a Delete has already taken effect, and cannot be cancelled.
     * </pre>
     */
    public pressmark.v1.JobProto.Job cancelJob(pressmark.v1.JobServiceProto.CancelJobRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCancelJobMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A batch, with every call that had been answered when this one began counted once.
     * </pre>
     */
    public pressmark.v1.JobProto.Batch getBatch(pressmark.v1.JobServiceProto.GetBatchRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetBatchMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The tenant's batches, by their latest calls, newest first. One that gets a call meanwhile moves to the first page.
     * </pre>
     */
    public pressmark.v1.JobServiceProto.ListBatchesResponse listBatches(pressmark.v1.JobServiceProto.ListBatchesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListBatchesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Counts and logs files that the caller passed over and never sent. Naming a file again counts it once.
     * </pre>
     */
    public pressmark.v1.JobServiceProto.RecordSkipsResponse recordSkips(pressmark.v1.JobServiceProto.RecordSkipsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRecordSkipsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service JobService.
   * <pre>
   * Every call sees only the jobs of the token's tenant. A `writer` may make them all, an `admin` all but
   * CancelJob and RecordSkips, and a `reviewer` GetJob and WatchJob for the sources that it reviews.
   * </pre>
   */
  public static final class JobServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<JobServiceFutureStub> {
    private JobServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected JobServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new JobServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * A job as of now.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> getJob(
        pressmark.v1.JobServiceProto.GetJobRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetJobMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * GetJob for many jobs in one round trip. It fails if any of them is not found.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobServiceProto.BatchGetJobsResponse> batchGetJobs(
        pressmark.v1.JobServiceProto.BatchGetJobsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getBatchGetJobsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The tenant's jobs, newest first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobServiceProto.ListJobsResponse> listJobs(
        pressmark.v1.JobServiceProto.ListJobsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListJobsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Stops a revision that is not yet published: once this returns, it never will be. Access that it narrowed stays
     * narrow. An update or a Delete has already taken effect, and cannot be cancelled.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> cancelJob(
        pressmark.v1.JobServiceProto.CancelJobRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCancelJobMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * A batch, with every call that had been answered when this one began counted once.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Batch> getBatch(
        pressmark.v1.JobServiceProto.GetBatchRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetBatchMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The tenant's batches, by their latest calls, newest first. One that gets a call meanwhile moves to the first page.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobServiceProto.ListBatchesResponse> listBatches(
        pressmark.v1.JobServiceProto.ListBatchesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListBatchesMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Counts and logs files that the caller passed over and never sent. Naming a file again counts it once.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobServiceProto.RecordSkipsResponse> recordSkips(
        pressmark.v1.JobServiceProto.RecordSkipsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRecordSkipsMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_GET_JOB = 0;
  private static final int METHODID_BATCH_GET_JOBS = 1;
  private static final int METHODID_WATCH_JOB = 2;
  private static final int METHODID_LIST_JOBS = 3;
  private static final int METHODID_CANCEL_JOB = 4;
  private static final int METHODID_GET_BATCH = 5;
  private static final int METHODID_LIST_BATCHES = 6;
  private static final int METHODID_RECORD_SKIPS = 7;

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
        case METHODID_GET_JOB:
          serviceImpl.getJob((pressmark.v1.JobServiceProto.GetJobRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_BATCH_GET_JOBS:
          serviceImpl.batchGetJobs((pressmark.v1.JobServiceProto.BatchGetJobsRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.BatchGetJobsResponse>) responseObserver);
          break;
        case METHODID_WATCH_JOB:
          serviceImpl.watchJob((pressmark.v1.JobServiceProto.WatchJobRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_LIST_JOBS:
          serviceImpl.listJobs((pressmark.v1.JobServiceProto.ListJobsRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.ListJobsResponse>) responseObserver);
          break;
        case METHODID_CANCEL_JOB:
          serviceImpl.cancelJob((pressmark.v1.JobServiceProto.CancelJobRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_GET_BATCH:
          serviceImpl.getBatch((pressmark.v1.JobServiceProto.GetBatchRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Batch>) responseObserver);
          break;
        case METHODID_LIST_BATCHES:
          serviceImpl.listBatches((pressmark.v1.JobServiceProto.ListBatchesRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.ListBatchesResponse>) responseObserver);
          break;
        case METHODID_RECORD_SKIPS:
          serviceImpl.recordSkips((pressmark.v1.JobServiceProto.RecordSkipsRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobServiceProto.RecordSkipsResponse>) responseObserver);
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
          getGetJobMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.JobServiceProto.GetJobRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_GET_JOB)))
        .addMethod(
          getBatchGetJobsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.JobServiceProto.BatchGetJobsRequest,
              pressmark.v1.JobServiceProto.BatchGetJobsResponse>(
                service, METHODID_BATCH_GET_JOBS)))
        .addMethod(
          getWatchJobMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              pressmark.v1.JobServiceProto.WatchJobRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_WATCH_JOB)))
        .addMethod(
          getListJobsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.JobServiceProto.ListJobsRequest,
              pressmark.v1.JobServiceProto.ListJobsResponse>(
                service, METHODID_LIST_JOBS)))
        .addMethod(
          getCancelJobMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.JobServiceProto.CancelJobRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_CANCEL_JOB)))
        .addMethod(
          getGetBatchMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.JobServiceProto.GetBatchRequest,
              pressmark.v1.JobProto.Batch>(
                service, METHODID_GET_BATCH)))
        .addMethod(
          getListBatchesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.JobServiceProto.ListBatchesRequest,
              pressmark.v1.JobServiceProto.ListBatchesResponse>(
                service, METHODID_LIST_BATCHES)))
        .addMethod(
          getRecordSkipsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.JobServiceProto.RecordSkipsRequest,
              pressmark.v1.JobServiceProto.RecordSkipsResponse>(
                service, METHODID_RECORD_SKIPS)))
        .build();
  }

  private static abstract class JobServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    JobServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return pressmark.v1.JobServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("JobService");
    }
  }

  private static final class JobServiceFileDescriptorSupplier
      extends JobServiceBaseDescriptorSupplier {
    JobServiceFileDescriptorSupplier() {}
  }

  private static final class JobServiceMethodDescriptorSupplier
      extends JobServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    JobServiceMethodDescriptorSupplier(java.lang.String methodName) {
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
      synchronized (JobServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new JobServiceFileDescriptorSupplier())
              .addMethod(getGetJobMethod())
              .addMethod(getBatchGetJobsMethod())
              .addMethod(getWatchJobMethod())
              .addMethod(getListJobsMethod())
              .addMethod(getCancelJobMethod())
              .addMethod(getGetBatchMethod())
              .addMethod(getListBatchesMethod())
              .addMethod(getRecordSkipsMethod())
              .build();
        }
      }
    }
    return result;
  }
}
