package pressmark.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Every call needs the role `reviewer`, and sees only the documents of the sources that the caller reviews and those
 * of no source. A reviewer opens a held revision's original by naming it to Download or GetImage.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class ReviewServiceGrpc {

  private ReviewServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "pressmark.v1.ReviewService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.ListHeldRequest,
      pressmark.v1.ReviewServiceProto.ListHeldResponse> getListHeldMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListHeld",
      requestType = pressmark.v1.ReviewServiceProto.ListHeldRequest.class,
      responseType = pressmark.v1.ReviewServiceProto.ListHeldResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.ListHeldRequest,
      pressmark.v1.ReviewServiceProto.ListHeldResponse> getListHeldMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.ListHeldRequest, pressmark.v1.ReviewServiceProto.ListHeldResponse> getListHeldMethod;
    if ((getListHeldMethod = ReviewServiceGrpc.getListHeldMethod) == null) {
      synchronized (ReviewServiceGrpc.class) {
        if ((getListHeldMethod = ReviewServiceGrpc.getListHeldMethod) == null) {
          ReviewServiceGrpc.getListHeldMethod = getListHeldMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ReviewServiceProto.ListHeldRequest, pressmark.v1.ReviewServiceProto.ListHeldResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListHeld"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReviewServiceProto.ListHeldRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReviewServiceProto.ListHeldResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReviewServiceMethodDescriptorSupplier("ListHeld"))
              .build();
        }
      }
    }
    return getListHeldMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.GetReviewRequest,
      pressmark.v1.ReviewServiceProto.ReviewItem> getGetReviewMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetReview",
      requestType = pressmark.v1.ReviewServiceProto.GetReviewRequest.class,
      responseType = pressmark.v1.ReviewServiceProto.ReviewItem.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.GetReviewRequest,
      pressmark.v1.ReviewServiceProto.ReviewItem> getGetReviewMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.GetReviewRequest, pressmark.v1.ReviewServiceProto.ReviewItem> getGetReviewMethod;
    if ((getGetReviewMethod = ReviewServiceGrpc.getGetReviewMethod) == null) {
      synchronized (ReviewServiceGrpc.class) {
        if ((getGetReviewMethod = ReviewServiceGrpc.getGetReviewMethod) == null) {
          ReviewServiceGrpc.getGetReviewMethod = getGetReviewMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ReviewServiceProto.GetReviewRequest, pressmark.v1.ReviewServiceProto.ReviewItem>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetReview"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReviewServiceProto.GetReviewRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReviewServiceProto.ReviewItem.getDefaultInstance()))
              .setSchemaDescriptor(new ReviewServiceMethodDescriptorSupplier("GetReview"))
              .build();
        }
      }
    }
    return getGetReviewMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.ApproveRequest,
      pressmark.v1.JobProto.Job> getApproveMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Approve",
      requestType = pressmark.v1.ReviewServiceProto.ApproveRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.ApproveRequest,
      pressmark.v1.JobProto.Job> getApproveMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.ApproveRequest, pressmark.v1.JobProto.Job> getApproveMethod;
    if ((getApproveMethod = ReviewServiceGrpc.getApproveMethod) == null) {
      synchronized (ReviewServiceGrpc.class) {
        if ((getApproveMethod = ReviewServiceGrpc.getApproveMethod) == null) {
          ReviewServiceGrpc.getApproveMethod = getApproveMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ReviewServiceProto.ApproveRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Approve"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReviewServiceProto.ApproveRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new ReviewServiceMethodDescriptorSupplier("Approve"))
              .build();
        }
      }
    }
    return getApproveMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.RejectRequest,
      pressmark.v1.JobProto.Job> getRejectMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Reject",
      requestType = pressmark.v1.ReviewServiceProto.RejectRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.RejectRequest,
      pressmark.v1.JobProto.Job> getRejectMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.RejectRequest, pressmark.v1.JobProto.Job> getRejectMethod;
    if ((getRejectMethod = ReviewServiceGrpc.getRejectMethod) == null) {
      synchronized (ReviewServiceGrpc.class) {
        if ((getRejectMethod = ReviewServiceGrpc.getRejectMethod) == null) {
          ReviewServiceGrpc.getRejectMethod = getRejectMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ReviewServiceProto.RejectRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Reject"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReviewServiceProto.RejectRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new ReviewServiceMethodDescriptorSupplier("Reject"))
              .build();
        }
      }
    }
    return getRejectMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest,
      pressmark.v1.JobProto.Job> getCreateFaqEntryMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CreateFaqEntry",
      requestType = pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest,
      pressmark.v1.JobProto.Job> getCreateFaqEntryMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest, pressmark.v1.JobProto.Job> getCreateFaqEntryMethod;
    if ((getCreateFaqEntryMethod = ReviewServiceGrpc.getCreateFaqEntryMethod) == null) {
      synchronized (ReviewServiceGrpc.class) {
        if ((getCreateFaqEntryMethod = ReviewServiceGrpc.getCreateFaqEntryMethod) == null) {
          ReviewServiceGrpc.getCreateFaqEntryMethod = getCreateFaqEntryMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CreateFaqEntry"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new ReviewServiceMethodDescriptorSupplier("CreateFaqEntry"))
              .build();
        }
      }
    }
    return getCreateFaqEntryMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static ReviewServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReviewServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReviewServiceStub>() {
        @java.lang.Override
        public ReviewServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReviewServiceStub(channel, callOptions);
        }
      };
    return ReviewServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static ReviewServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReviewServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReviewServiceBlockingV2Stub>() {
        @java.lang.Override
        public ReviewServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReviewServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return ReviewServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static ReviewServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReviewServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReviewServiceBlockingStub>() {
        @java.lang.Override
        public ReviewServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReviewServiceBlockingStub(channel, callOptions);
        }
      };
    return ReviewServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static ReviewServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReviewServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReviewServiceFutureStub>() {
        @java.lang.Override
        public ReviewServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReviewServiceFutureStub(channel, callOptions);
        }
      };
    return ReviewServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Every call needs the role `reviewer`, and sees only the documents of the sources that the caller reviews and those
   * of no source. A reviewer opens a held revision's original by naming it to Download or GetImage.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * The documents whose latest revision needs review, in order of id. Each one's job has the findings.
     * </pre>
     */
    default void listHeld(pressmark.v1.ReviewServiceProto.ListHeldRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReviewServiceProto.ListHeldResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListHeldMethod(), responseObserver);
    }

    /**
     * <pre>
     * All that a reviewer needs to decide on a held revision. An admin may call it too, for any revision that is kept.
     * </pre>
     */
    default void getReview(pressmark.v1.ReviewServiceProto.GetReviewRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReviewServiceProto.ReviewItem> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetReviewMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lets a held revision go on to be published, with corrections if any are given.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    default void approve(pressmark.v1.ReviewServiceProto.ApproveRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getApproveMethod(), responseObserver);
    }

    /**
     * <pre>
     * Fails a held revision's job. The revision that was published before, if any, still serves.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    default void reject(pressmark.v1.ReviewServiceProto.RejectRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRejectMethod(), responseObserver);
    }

    /**
     * <pre>
     * Makes a new, official document of a question and answer that the reviewer wrote from a ticket, and answers with
     * its job. The ticket is left as it is. The entry is held only if a finding holds it, such as a conflict.
     * </pre>
     */
    default void createFaqEntry(pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCreateFaqEntryMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service ReviewService.
   * <pre>
   * Every call needs the role `reviewer`, and sees only the documents of the sources that the caller reviews and those
   * of no source. A reviewer opens a held revision's original by naming it to Download or GetImage.
   * </pre>
   */
  public static abstract class ReviewServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return ReviewServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service ReviewService.
   * <pre>
   * Every call needs the role `reviewer`, and sees only the documents of the sources that the caller reviews and those
   * of no source. A reviewer opens a held revision's original by naming it to Download or GetImage.
   * </pre>
   */
  public static final class ReviewServiceStub
      extends io.grpc.stub.AbstractAsyncStub<ReviewServiceStub> {
    private ReviewServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReviewServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReviewServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * The documents whose latest revision needs review, in order of id. Each one's job has the findings.
     * </pre>
     */
    public void listHeld(pressmark.v1.ReviewServiceProto.ListHeldRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReviewServiceProto.ListHeldResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListHeldMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * All that a reviewer needs to decide on a held revision. An admin may call it too, for any revision that is kept.
     * </pre>
     */
    public void getReview(pressmark.v1.ReviewServiceProto.GetReviewRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ReviewServiceProto.ReviewItem> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetReviewMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Lets a held revision go on to be published, with corrections if any are given.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    public void approve(pressmark.v1.ReviewServiceProto.ApproveRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getApproveMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Fails a held revision's job. The revision that was published before, if any, still serves.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    public void reject(pressmark.v1.ReviewServiceProto.RejectRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRejectMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Makes a new, official document of a question and answer that the reviewer wrote from a ticket, and answers with
     * its job. The ticket is left as it is. The entry is held only if a finding holds it, such as a conflict.
     * </pre>
     */
    public void createFaqEntry(pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCreateFaqEntryMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service ReviewService.
   * <pre>
   * Every call needs the role `reviewer`, and sees only the documents of the sources that the caller reviews and those
   * of no source. A reviewer opens a held revision's original by naming it to Download or GetImage.
   * </pre>
   */
  public static final class ReviewServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<ReviewServiceBlockingV2Stub> {
    private ReviewServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReviewServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReviewServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * The documents whose latest revision needs review, in order of id. Each one's job has the findings.
     * </pre>
     */
    public pressmark.v1.ReviewServiceProto.ListHeldResponse listHeld(pressmark.v1.ReviewServiceProto.ListHeldRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListHeldMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * All that a reviewer needs to decide on a held revision. An admin may call it too, for any revision that is kept.
     * </pre>
     */
    public pressmark.v1.ReviewServiceProto.ReviewItem getReview(pressmark.v1.ReviewServiceProto.GetReviewRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetReviewMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lets a held revision go on to be published, with corrections if any are given.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    public pressmark.v1.JobProto.Job approve(pressmark.v1.ReviewServiceProto.ApproveRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getApproveMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Fails a held revision's job. The revision that was published before, if any, still serves.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    public pressmark.v1.JobProto.Job reject(pressmark.v1.ReviewServiceProto.RejectRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRejectMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a new, official document of a question and answer that the reviewer wrote from a ticket, and answers with
     * its job. The ticket is left as it is. The entry is held only if a finding holds it, such as a conflict.
     * </pre>
     */
    public pressmark.v1.JobProto.Job createFaqEntry(pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCreateFaqEntryMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service ReviewService.
   * <pre>
   * Every call needs the role `reviewer`, and sees only the documents of the sources that the caller reviews and those
   * of no source. A reviewer opens a held revision's original by naming it to Download or GetImage.
   * </pre>
   */
  public static final class ReviewServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<ReviewServiceBlockingStub> {
    private ReviewServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReviewServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReviewServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * The documents whose latest revision needs review, in order of id. Each one's job has the findings.
     * </pre>
     */
    public pressmark.v1.ReviewServiceProto.ListHeldResponse listHeld(pressmark.v1.ReviewServiceProto.ListHeldRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListHeldMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * All that a reviewer needs to decide on a held revision. An admin may call it too, for any revision that is kept.
     * </pre>
     */
    public pressmark.v1.ReviewServiceProto.ReviewItem getReview(pressmark.v1.ReviewServiceProto.GetReviewRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetReviewMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lets a held revision go on to be published, with corrections if any are given.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    public pressmark.v1.JobProto.Job approve(pressmark.v1.ReviewServiceProto.ApproveRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getApproveMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Fails a held revision's job. The revision that was published before, if any, still serves.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    public pressmark.v1.JobProto.Job reject(pressmark.v1.ReviewServiceProto.RejectRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRejectMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a new, official document of a question and answer that the reviewer wrote from a ticket, and answers with
     * its job. The ticket is left as it is. The entry is held only if a finding holds it, such as a conflict.
     * </pre>
     */
    public pressmark.v1.JobProto.Job createFaqEntry(pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCreateFaqEntryMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service ReviewService.
   * <pre>
   * Every call needs the role `reviewer`, and sees only the documents of the sources that the caller reviews and those
   * of no source. A reviewer opens a held revision's original by naming it to Download or GetImage.
   * </pre>
   */
  public static final class ReviewServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<ReviewServiceFutureStub> {
    private ReviewServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReviewServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReviewServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * The documents whose latest revision needs review, in order of id. Each one's job has the findings.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ReviewServiceProto.ListHeldResponse> listHeld(
        pressmark.v1.ReviewServiceProto.ListHeldRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListHeldMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * All that a reviewer needs to decide on a held revision. An admin may call it too, for any revision that is kept.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ReviewServiceProto.ReviewItem> getReview(
        pressmark.v1.ReviewServiceProto.GetReviewRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetReviewMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lets a held revision go on to be published, with corrections if any are given.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> approve(
        pressmark.v1.ReviewServiceProto.ApproveRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getApproveMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Fails a held revision's job. The revision that was published before, if any, still serves.
     * It fails with REVISION_MISMATCH if a newer one has come.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> reject(
        pressmark.v1.ReviewServiceProto.RejectRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRejectMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Makes a new, official document of a question and answer that the reviewer wrote from a ticket, and answers with
     * its job. The ticket is left as it is. The entry is held only if a finding holds it, such as a conflict.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> createFaqEntry(
        pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCreateFaqEntryMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_LIST_HELD = 0;
  private static final int METHODID_GET_REVIEW = 1;
  private static final int METHODID_APPROVE = 2;
  private static final int METHODID_REJECT = 3;
  private static final int METHODID_CREATE_FAQ_ENTRY = 4;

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
        case METHODID_LIST_HELD:
          serviceImpl.listHeld((pressmark.v1.ReviewServiceProto.ListHeldRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ReviewServiceProto.ListHeldResponse>) responseObserver);
          break;
        case METHODID_GET_REVIEW:
          serviceImpl.getReview((pressmark.v1.ReviewServiceProto.GetReviewRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ReviewServiceProto.ReviewItem>) responseObserver);
          break;
        case METHODID_APPROVE:
          serviceImpl.approve((pressmark.v1.ReviewServiceProto.ApproveRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_REJECT:
          serviceImpl.reject((pressmark.v1.ReviewServiceProto.RejectRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_CREATE_FAQ_ENTRY:
          serviceImpl.createFaqEntry((pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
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
          getListHeldMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ReviewServiceProto.ListHeldRequest,
              pressmark.v1.ReviewServiceProto.ListHeldResponse>(
                service, METHODID_LIST_HELD)))
        .addMethod(
          getGetReviewMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ReviewServiceProto.GetReviewRequest,
              pressmark.v1.ReviewServiceProto.ReviewItem>(
                service, METHODID_GET_REVIEW)))
        .addMethod(
          getApproveMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ReviewServiceProto.ApproveRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_APPROVE)))
        .addMethod(
          getRejectMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ReviewServiceProto.RejectRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_REJECT)))
        .addMethod(
          getCreateFaqEntryMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ReviewServiceProto.CreateFaqEntryRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_CREATE_FAQ_ENTRY)))
        .build();
  }

  private static abstract class ReviewServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    ReviewServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return pressmark.v1.ReviewServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("ReviewService");
    }
  }

  private static final class ReviewServiceFileDescriptorSupplier
      extends ReviewServiceBaseDescriptorSupplier {
    ReviewServiceFileDescriptorSupplier() {}
  }

  private static final class ReviewServiceMethodDescriptorSupplier
      extends ReviewServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    ReviewServiceMethodDescriptorSupplier(java.lang.String methodName) {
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
      synchronized (ReviewServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new ReviewServiceFileDescriptorSupplier())
              .addMethod(getListHeldMethod())
              .addMethod(getGetReviewMethod())
              .addMethod(getApproveMethod())
              .addMethod(getRejectMethod())
              .addMethod(getCreateFaqEntryMethod())
              .build();
        }
      }
    }
    return result;
  }
}
