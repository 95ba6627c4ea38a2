package pressmark.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * A call that changes anything needs the role `admin`. Writers and reviewers may look.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class SourceServiceGrpc {

  private SourceServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "pressmark.v1.SourceService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.CreateSourceRequest,
      pressmark.v1.SourceProto.Source> getCreateSourceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CreateSource",
      requestType = pressmark.v1.SourceServiceProto.CreateSourceRequest.class,
      responseType = pressmark.v1.SourceProto.Source.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.CreateSourceRequest,
      pressmark.v1.SourceProto.Source> getCreateSourceMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.CreateSourceRequest, pressmark.v1.SourceProto.Source> getCreateSourceMethod;
    if ((getCreateSourceMethod = SourceServiceGrpc.getCreateSourceMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getCreateSourceMethod = SourceServiceGrpc.getCreateSourceMethod) == null) {
          SourceServiceGrpc.getCreateSourceMethod = getCreateSourceMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SourceServiceProto.CreateSourceRequest, pressmark.v1.SourceProto.Source>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CreateSource"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.CreateSourceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceProto.Source.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("CreateSource"))
              .build();
        }
      }
    }
    return getCreateSourceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.GetSourceRequest,
      pressmark.v1.SourceProto.Source> getGetSourceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetSource",
      requestType = pressmark.v1.SourceServiceProto.GetSourceRequest.class,
      responseType = pressmark.v1.SourceProto.Source.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.GetSourceRequest,
      pressmark.v1.SourceProto.Source> getGetSourceMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.GetSourceRequest, pressmark.v1.SourceProto.Source> getGetSourceMethod;
    if ((getGetSourceMethod = SourceServiceGrpc.getGetSourceMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getGetSourceMethod = SourceServiceGrpc.getGetSourceMethod) == null) {
          SourceServiceGrpc.getGetSourceMethod = getGetSourceMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SourceServiceProto.GetSourceRequest, pressmark.v1.SourceProto.Source>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetSource"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.GetSourceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceProto.Source.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("GetSource"))
              .build();
        }
      }
    }
    return getGetSourceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.ListSourcesRequest,
      pressmark.v1.SourceServiceProto.ListSourcesResponse> getListSourcesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListSources",
      requestType = pressmark.v1.SourceServiceProto.ListSourcesRequest.class,
      responseType = pressmark.v1.SourceServiceProto.ListSourcesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.ListSourcesRequest,
      pressmark.v1.SourceServiceProto.ListSourcesResponse> getListSourcesMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.ListSourcesRequest, pressmark.v1.SourceServiceProto.ListSourcesResponse> getListSourcesMethod;
    if ((getListSourcesMethod = SourceServiceGrpc.getListSourcesMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getListSourcesMethod = SourceServiceGrpc.getListSourcesMethod) == null) {
          SourceServiceGrpc.getListSourcesMethod = getListSourcesMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SourceServiceProto.ListSourcesRequest, pressmark.v1.SourceServiceProto.ListSourcesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListSources"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.ListSourcesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.ListSourcesResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("ListSources"))
              .build();
        }
      }
    }
    return getListSourcesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.UpdateSourceRequest,
      pressmark.v1.SourceProto.Source> getUpdateSourceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "UpdateSource",
      requestType = pressmark.v1.SourceServiceProto.UpdateSourceRequest.class,
      responseType = pressmark.v1.SourceProto.Source.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.UpdateSourceRequest,
      pressmark.v1.SourceProto.Source> getUpdateSourceMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.UpdateSourceRequest, pressmark.v1.SourceProto.Source> getUpdateSourceMethod;
    if ((getUpdateSourceMethod = SourceServiceGrpc.getUpdateSourceMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getUpdateSourceMethod = SourceServiceGrpc.getUpdateSourceMethod) == null) {
          SourceServiceGrpc.getUpdateSourceMethod = getUpdateSourceMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SourceServiceProto.UpdateSourceRequest, pressmark.v1.SourceProto.Source>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "UpdateSource"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.UpdateSourceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceProto.Source.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("UpdateSource"))
              .build();
        }
      }
    }
    return getUpdateSourceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.DeleteSourceRequest,
      pressmark.v1.SourceServiceProto.DeleteSourceResponse> getDeleteSourceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DeleteSource",
      requestType = pressmark.v1.SourceServiceProto.DeleteSourceRequest.class,
      responseType = pressmark.v1.SourceServiceProto.DeleteSourceResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.DeleteSourceRequest,
      pressmark.v1.SourceServiceProto.DeleteSourceResponse> getDeleteSourceMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.DeleteSourceRequest, pressmark.v1.SourceServiceProto.DeleteSourceResponse> getDeleteSourceMethod;
    if ((getDeleteSourceMethod = SourceServiceGrpc.getDeleteSourceMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getDeleteSourceMethod = SourceServiceGrpc.getDeleteSourceMethod) == null) {
          SourceServiceGrpc.getDeleteSourceMethod = getDeleteSourceMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SourceServiceProto.DeleteSourceRequest, pressmark.v1.SourceServiceProto.DeleteSourceResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DeleteSource"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.DeleteSourceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.DeleteSourceResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("DeleteSource"))
              .build();
        }
      }
    }
    return getDeleteSourceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ConnectorProto.SyncSourceRequest,
      pressmark.v1.ConnectorProto.Sync> getSyncSourceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SyncSource",
      requestType = pressmark.v1.ConnectorProto.SyncSourceRequest.class,
      responseType = pressmark.v1.ConnectorProto.Sync.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ConnectorProto.SyncSourceRequest,
      pressmark.v1.ConnectorProto.Sync> getSyncSourceMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ConnectorProto.SyncSourceRequest, pressmark.v1.ConnectorProto.Sync> getSyncSourceMethod;
    if ((getSyncSourceMethod = SourceServiceGrpc.getSyncSourceMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getSyncSourceMethod = SourceServiceGrpc.getSyncSourceMethod) == null) {
          SourceServiceGrpc.getSyncSourceMethod = getSyncSourceMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ConnectorProto.SyncSourceRequest, pressmark.v1.ConnectorProto.Sync>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SyncSource"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ConnectorProto.SyncSourceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ConnectorProto.Sync.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("SyncSource"))
              .build();
        }
      }
    }
    return getSyncSourceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.ConnectorProto.GetSyncRequest,
      pressmark.v1.ConnectorProto.Sync> getGetSyncMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetSync",
      requestType = pressmark.v1.ConnectorProto.GetSyncRequest.class,
      responseType = pressmark.v1.ConnectorProto.Sync.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.ConnectorProto.GetSyncRequest,
      pressmark.v1.ConnectorProto.Sync> getGetSyncMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.ConnectorProto.GetSyncRequest, pressmark.v1.ConnectorProto.Sync> getGetSyncMethod;
    if ((getGetSyncMethod = SourceServiceGrpc.getGetSyncMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getGetSyncMethod = SourceServiceGrpc.getGetSyncMethod) == null) {
          SourceServiceGrpc.getGetSyncMethod = getGetSyncMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.ConnectorProto.GetSyncRequest, pressmark.v1.ConnectorProto.Sync>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetSync"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ConnectorProto.GetSyncRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ConnectorProto.Sync.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("GetSync"))
              .build();
        }
      }
    }
    return getGetSyncMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.ListPresetsRequest,
      pressmark.v1.SourceServiceProto.ListPresetsResponse> getListPresetsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListPresets",
      requestType = pressmark.v1.SourceServiceProto.ListPresetsRequest.class,
      responseType = pressmark.v1.SourceServiceProto.ListPresetsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.ListPresetsRequest,
      pressmark.v1.SourceServiceProto.ListPresetsResponse> getListPresetsMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.ListPresetsRequest, pressmark.v1.SourceServiceProto.ListPresetsResponse> getListPresetsMethod;
    if ((getListPresetsMethod = SourceServiceGrpc.getListPresetsMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getListPresetsMethod = SourceServiceGrpc.getListPresetsMethod) == null) {
          SourceServiceGrpc.getListPresetsMethod = getListPresetsMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SourceServiceProto.ListPresetsRequest, pressmark.v1.SourceServiceProto.ListPresetsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListPresets"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.ListPresetsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.ListPresetsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("ListPresets"))
              .build();
        }
      }
    }
    return getListPresetsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.GetTenantPolicyRequest,
      pressmark.v1.SourceProto.TenantPolicy> getGetTenantPolicyMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetTenantPolicy",
      requestType = pressmark.v1.SourceServiceProto.GetTenantPolicyRequest.class,
      responseType = pressmark.v1.SourceProto.TenantPolicy.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.GetTenantPolicyRequest,
      pressmark.v1.SourceProto.TenantPolicy> getGetTenantPolicyMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.GetTenantPolicyRequest, pressmark.v1.SourceProto.TenantPolicy> getGetTenantPolicyMethod;
    if ((getGetTenantPolicyMethod = SourceServiceGrpc.getGetTenantPolicyMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getGetTenantPolicyMethod = SourceServiceGrpc.getGetTenantPolicyMethod) == null) {
          SourceServiceGrpc.getGetTenantPolicyMethod = getGetTenantPolicyMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SourceServiceProto.GetTenantPolicyRequest, pressmark.v1.SourceProto.TenantPolicy>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetTenantPolicy"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.GetTenantPolicyRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceProto.TenantPolicy.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("GetTenantPolicy"))
              .build();
        }
      }
    }
    return getGetTenantPolicyMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.SetTenantPolicyRequest,
      pressmark.v1.SourceProto.TenantPolicy> getSetTenantPolicyMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SetTenantPolicy",
      requestType = pressmark.v1.SourceServiceProto.SetTenantPolicyRequest.class,
      responseType = pressmark.v1.SourceProto.TenantPolicy.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.SetTenantPolicyRequest,
      pressmark.v1.SourceProto.TenantPolicy> getSetTenantPolicyMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.SourceServiceProto.SetTenantPolicyRequest, pressmark.v1.SourceProto.TenantPolicy> getSetTenantPolicyMethod;
    if ((getSetTenantPolicyMethod = SourceServiceGrpc.getSetTenantPolicyMethod) == null) {
      synchronized (SourceServiceGrpc.class) {
        if ((getSetTenantPolicyMethod = SourceServiceGrpc.getSetTenantPolicyMethod) == null) {
          SourceServiceGrpc.getSetTenantPolicyMethod = getSetTenantPolicyMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.SourceServiceProto.SetTenantPolicyRequest, pressmark.v1.SourceProto.TenantPolicy>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SetTenantPolicy"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceServiceProto.SetTenantPolicyRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.SourceProto.TenantPolicy.getDefaultInstance()))
              .setSchemaDescriptor(new SourceServiceMethodDescriptorSupplier("SetTenantPolicy"))
              .build();
        }
      }
    }
    return getSetTenantPolicyMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static SourceServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SourceServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SourceServiceStub>() {
        @java.lang.Override
        public SourceServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SourceServiceStub(channel, callOptions);
        }
      };
    return SourceServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static SourceServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SourceServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SourceServiceBlockingV2Stub>() {
        @java.lang.Override
        public SourceServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SourceServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return SourceServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static SourceServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SourceServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SourceServiceBlockingStub>() {
        @java.lang.Override
        public SourceServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SourceServiceBlockingStub(channel, callOptions);
        }
      };
    return SourceServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static SourceServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SourceServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SourceServiceFutureStub>() {
        @java.lang.Override
        public SourceServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SourceServiceFutureStub(channel, callOptions);
        }
      };
    return SourceServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * A call that changes anything needs the role `admin`. Writers and reviewers may look.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Registers a source, and answers with its defaults filled in. The same call again changes nothing.
     * </pre>
     */
    default void createSource(pressmark.v1.SourceServiceProto.CreateSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCreateSourceMethod(), responseObserver);
    }

    /**
     * <pre>
     * A source as of now.
     * </pre>
     */
    default void getSource(pressmark.v1.SourceServiceProto.GetSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetSourceMethod(), responseObserver);
    }

    /**
     * <pre>
     * The tenant's sources, in order of id.
     * </pre>
     */
    default void listSources(pressmark.v1.SourceServiceProto.ListSourcesRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.ListSourcesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListSourcesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Changes a source's policy for later uploads.
     * A narrower `widest_access` also cuts down the access of the documents that it has, before the call returns.
     * If the call is broken off, a worker finishes that. Making it wider again gives nothing back.
     * </pre>
     */
    default void updateSource(pressmark.v1.SourceServiceProto.UpdateSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getUpdateSourceMethod(), responseObserver);
    }

    /**
     * <pre>
     * Removes a source, with its documents or without. An unknown id is no error.
     * If the call is broken off, a worker finishes it.
     * </pre>
     */
    default void deleteSource(pressmark.v1.SourceServiceProto.DeleteSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.DeleteSourceResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDeleteSourceMethod(), responseObserver);
    }

    /**
     * <pre>
     * Asks for a sync of the source's connector, and returns at once. If one is running, another follows it.
     * </pre>
     */
    default void syncSource(pressmark.v1.ConnectorProto.SyncSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ConnectorProto.Sync> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSyncSourceMethod(), responseObserver);
    }

    /**
     * <pre>
     * The source's running sync, else its last. Needs the role `admin` or `writer`.
     * </pre>
     */
    default void getSync(pressmark.v1.ConnectorProto.GetSyncRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ConnectorProto.Sync> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetSyncMethod(), responseObserver);
    }

    /**
     * <pre>
     * What each preset sets.
     * </pre>
     */
    default void listPresets(pressmark.v1.SourceServiceProto.ListPresetsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.ListPresetsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListPresetsMethod(), responseObserver);
    }

    /**
     * <pre>
     * The policy of the caller's tenant.
     * </pre>
     */
    default void getTenantPolicy(pressmark.v1.SourceServiceProto.GetTenantPolicyRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.TenantPolicy> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetTenantPolicyMethod(), responseObserver);
    }

    /**
     * <pre>
     * Replaces the policy of the caller's tenant. It holds in every process when the call returns, a second later.
     * </pre>
     */
    default void setTenantPolicy(pressmark.v1.SourceServiceProto.SetTenantPolicyRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.TenantPolicy> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSetTenantPolicyMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service SourceService.
   * <pre>
   * A call that changes anything needs the role `admin`. Writers and reviewers may look.
   * </pre>
   */
  public static abstract class SourceServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return SourceServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service SourceService.
   * <pre>
   * A call that changes anything needs the role `admin`. Writers and reviewers may look.
   * </pre>
   */
  public static final class SourceServiceStub
      extends io.grpc.stub.AbstractAsyncStub<SourceServiceStub> {
    private SourceServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SourceServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SourceServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Registers a source, and answers with its defaults filled in. The same call again changes nothing.
     * </pre>
     */
    public void createSource(pressmark.v1.SourceServiceProto.CreateSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCreateSourceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * A source as of now.
     * </pre>
     */
    public void getSource(pressmark.v1.SourceServiceProto.GetSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetSourceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The tenant's sources, in order of id.
     * </pre>
     */
    public void listSources(pressmark.v1.SourceServiceProto.ListSourcesRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.ListSourcesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListSourcesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Changes a source's policy for later uploads.
     * A narrower `widest_access` also cuts down the access of the documents that it has, before the call returns.
     * If the call is broken off, a worker finishes that. Making it wider again gives nothing back.
     * </pre>
     */
    public void updateSource(pressmark.v1.SourceServiceProto.UpdateSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getUpdateSourceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Removes a source, with its documents or without. An unknown id is no error.
     * If the call is broken off, a worker finishes it.
     * </pre>
     */
    public void deleteSource(pressmark.v1.SourceServiceProto.DeleteSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.DeleteSourceResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDeleteSourceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Asks for a sync of the source's connector, and returns at once. If one is running, another follows it.
     * </pre>
     */
    public void syncSource(pressmark.v1.ConnectorProto.SyncSourceRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ConnectorProto.Sync> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSyncSourceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The source's running sync, else its last. Needs the role `admin` or `writer`.
     * </pre>
     */
    public void getSync(pressmark.v1.ConnectorProto.GetSyncRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ConnectorProto.Sync> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetSyncMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * What each preset sets.
     * </pre>
     */
    public void listPresets(pressmark.v1.SourceServiceProto.ListPresetsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.ListPresetsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListPresetsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The policy of the caller's tenant.
     * </pre>
     */
    public void getTenantPolicy(pressmark.v1.SourceServiceProto.GetTenantPolicyRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.TenantPolicy> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetTenantPolicyMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Replaces the policy of the caller's tenant. It holds in every process when the call returns, a second later.
     * </pre>
     */
    public void setTenantPolicy(pressmark.v1.SourceServiceProto.SetTenantPolicyRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.TenantPolicy> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSetTenantPolicyMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service SourceService.
   * <pre>
   * A call that changes anything needs the role `admin`. Writers and reviewers may look.
   * </pre>
   */
  public static final class SourceServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<SourceServiceBlockingV2Stub> {
    private SourceServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SourceServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SourceServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Registers a source, and answers with its defaults filled in. The same call again changes nothing.
     * </pre>
     */
    public pressmark.v1.SourceProto.Source createSource(pressmark.v1.SourceServiceProto.CreateSourceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCreateSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A source as of now.
     * </pre>
     */
    public pressmark.v1.SourceProto.Source getSource(pressmark.v1.SourceServiceProto.GetSourceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The tenant's sources, in order of id.
     * </pre>
     */
    public pressmark.v1.SourceServiceProto.ListSourcesResponse listSources(pressmark.v1.SourceServiceProto.ListSourcesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListSourcesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Changes a source's policy for later uploads.
     * A narrower `widest_access` also cuts down the access of the documents that it has, before the call returns.
     * If the call is broken off, a worker finishes that. Making it wider again gives nothing back.
     * </pre>
     */
    public pressmark.v1.SourceProto.Source updateSource(pressmark.v1.SourceServiceProto.UpdateSourceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getUpdateSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Removes a source, with its documents or without. An unknown id is no error.
     * If the call is broken off, a worker finishes it.
     * </pre>
     */
    public pressmark.v1.SourceServiceProto.DeleteSourceResponse deleteSource(pressmark.v1.SourceServiceProto.DeleteSourceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getDeleteSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Asks for a sync of the source's connector, and returns at once. If one is running, another follows it.
     * </pre>
     */
    public pressmark.v1.ConnectorProto.Sync syncSource(pressmark.v1.ConnectorProto.SyncSourceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getSyncSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The source's running sync, else its last. Needs the role `admin` or `writer`.
     * </pre>
     */
    public pressmark.v1.ConnectorProto.Sync getSync(pressmark.v1.ConnectorProto.GetSyncRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetSyncMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * What each preset sets.
     * </pre>
     */
    public pressmark.v1.SourceServiceProto.ListPresetsResponse listPresets(pressmark.v1.SourceServiceProto.ListPresetsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListPresetsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The policy of the caller's tenant.
     * </pre>
     */
    public pressmark.v1.SourceProto.TenantPolicy getTenantPolicy(pressmark.v1.SourceServiceProto.GetTenantPolicyRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetTenantPolicyMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Replaces the policy of the caller's tenant. It holds in every process when the call returns, a second later.
     * </pre>
     */
    public pressmark.v1.SourceProto.TenantPolicy setTenantPolicy(pressmark.v1.SourceServiceProto.SetTenantPolicyRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getSetTenantPolicyMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service SourceService.
   * <pre>
   * A call that changes anything needs the role `admin`. Writers and reviewers may look.
   * </pre>
   */
  public static final class SourceServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<SourceServiceBlockingStub> {
    private SourceServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SourceServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SourceServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Registers a source, and answers with its defaults filled in. The same call again changes nothing.
     * </pre>
     */
    public pressmark.v1.SourceProto.Source createSource(pressmark.v1.SourceServiceProto.CreateSourceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCreateSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A source as of now.
     * </pre>
     */
    public pressmark.v1.SourceProto.Source getSource(pressmark.v1.SourceServiceProto.GetSourceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The tenant's sources, in order of id.
     * </pre>
     */
    public pressmark.v1.SourceServiceProto.ListSourcesResponse listSources(pressmark.v1.SourceServiceProto.ListSourcesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListSourcesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Changes a source's policy for later uploads.
     * A narrower `widest_access` also cuts down the access of the documents that it has, before the call returns.
     * If the call is broken off, a worker finishes that. Making it wider again gives nothing back.
     * </pre>
     */
    public pressmark.v1.SourceProto.Source updateSource(pressmark.v1.SourceServiceProto.UpdateSourceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getUpdateSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Removes a source, with its documents or without. An unknown id is no error.
     * If the call is broken off, a worker finishes it.
     * </pre>
     */
    public pressmark.v1.SourceServiceProto.DeleteSourceResponse deleteSource(pressmark.v1.SourceServiceProto.DeleteSourceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDeleteSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Asks for a sync of the source's connector, and returns at once. If one is running, another follows it.
     * </pre>
     */
    public pressmark.v1.ConnectorProto.Sync syncSource(pressmark.v1.ConnectorProto.SyncSourceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSyncSourceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The source's running sync, else its last. Needs the role `admin` or `writer`.
     * </pre>
     */
    public pressmark.v1.ConnectorProto.Sync getSync(pressmark.v1.ConnectorProto.GetSyncRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetSyncMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * What each preset sets.
     * </pre>
     */
    public pressmark.v1.SourceServiceProto.ListPresetsResponse listPresets(pressmark.v1.SourceServiceProto.ListPresetsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListPresetsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The policy of the caller's tenant.
     * </pre>
     */
    public pressmark.v1.SourceProto.TenantPolicy getTenantPolicy(pressmark.v1.SourceServiceProto.GetTenantPolicyRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetTenantPolicyMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Replaces the policy of the caller's tenant. It holds in every process when the call returns, a second later.
     * </pre>
     */
    public pressmark.v1.SourceProto.TenantPolicy setTenantPolicy(pressmark.v1.SourceServiceProto.SetTenantPolicyRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSetTenantPolicyMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service SourceService.
   * <pre>
   * A call that changes anything needs the role `admin`. Writers and reviewers may look.
   * </pre>
   */
  public static final class SourceServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<SourceServiceFutureStub> {
    private SourceServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SourceServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SourceServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Registers a source, and answers with its defaults filled in. The same call again changes nothing.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SourceProto.Source> createSource(
        pressmark.v1.SourceServiceProto.CreateSourceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCreateSourceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * A source as of now.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SourceProto.Source> getSource(
        pressmark.v1.SourceServiceProto.GetSourceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetSourceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The tenant's sources, in order of id.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SourceServiceProto.ListSourcesResponse> listSources(
        pressmark.v1.SourceServiceProto.ListSourcesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListSourcesMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Changes a source's policy for later uploads.
     * A narrower `widest_access` also cuts down the access of the documents that it has, before the call returns.
     * If the call is broken off, a worker finishes that. Making it wider again gives nothing back.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SourceProto.Source> updateSource(
        pressmark.v1.SourceServiceProto.UpdateSourceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getUpdateSourceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Removes a source, with its documents or without. An unknown id is no error.
     * If the call is broken off, a worker finishes it.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SourceServiceProto.DeleteSourceResponse> deleteSource(
        pressmark.v1.SourceServiceProto.DeleteSourceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDeleteSourceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Asks for a sync of the source's connector, and returns at once. If one is running, another follows it.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ConnectorProto.Sync> syncSource(
        pressmark.v1.ConnectorProto.SyncSourceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSyncSourceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The source's running sync, else its last. Needs the role `admin` or `writer`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ConnectorProto.Sync> getSync(
        pressmark.v1.ConnectorProto.GetSyncRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetSyncMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * What each preset sets.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SourceServiceProto.ListPresetsResponse> listPresets(
        pressmark.v1.SourceServiceProto.ListPresetsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListPresetsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The policy of the caller's tenant.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SourceProto.TenantPolicy> getTenantPolicy(
        pressmark.v1.SourceServiceProto.GetTenantPolicyRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetTenantPolicyMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Replaces the policy of the caller's tenant. It holds in every process when the call returns, a second later.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.SourceProto.TenantPolicy> setTenantPolicy(
        pressmark.v1.SourceServiceProto.SetTenantPolicyRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSetTenantPolicyMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_CREATE_SOURCE = 0;
  private static final int METHODID_GET_SOURCE = 1;
  private static final int METHODID_LIST_SOURCES = 2;
  private static final int METHODID_UPDATE_SOURCE = 3;
  private static final int METHODID_DELETE_SOURCE = 4;
  private static final int METHODID_SYNC_SOURCE = 5;
  private static final int METHODID_GET_SYNC = 6;
  private static final int METHODID_LIST_PRESETS = 7;
  private static final int METHODID_GET_TENANT_POLICY = 8;
  private static final int METHODID_SET_TENANT_POLICY = 9;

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
        case METHODID_CREATE_SOURCE:
          serviceImpl.createSource((pressmark.v1.SourceServiceProto.CreateSourceRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source>) responseObserver);
          break;
        case METHODID_GET_SOURCE:
          serviceImpl.getSource((pressmark.v1.SourceServiceProto.GetSourceRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source>) responseObserver);
          break;
        case METHODID_LIST_SOURCES:
          serviceImpl.listSources((pressmark.v1.SourceServiceProto.ListSourcesRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.ListSourcesResponse>) responseObserver);
          break;
        case METHODID_UPDATE_SOURCE:
          serviceImpl.updateSource((pressmark.v1.SourceServiceProto.UpdateSourceRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.Source>) responseObserver);
          break;
        case METHODID_DELETE_SOURCE:
          serviceImpl.deleteSource((pressmark.v1.SourceServiceProto.DeleteSourceRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.DeleteSourceResponse>) responseObserver);
          break;
        case METHODID_SYNC_SOURCE:
          serviceImpl.syncSource((pressmark.v1.ConnectorProto.SyncSourceRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ConnectorProto.Sync>) responseObserver);
          break;
        case METHODID_GET_SYNC:
          serviceImpl.getSync((pressmark.v1.ConnectorProto.GetSyncRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ConnectorProto.Sync>) responseObserver);
          break;
        case METHODID_LIST_PRESETS:
          serviceImpl.listPresets((pressmark.v1.SourceServiceProto.ListPresetsRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SourceServiceProto.ListPresetsResponse>) responseObserver);
          break;
        case METHODID_GET_TENANT_POLICY:
          serviceImpl.getTenantPolicy((pressmark.v1.SourceServiceProto.GetTenantPolicyRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.TenantPolicy>) responseObserver);
          break;
        case METHODID_SET_TENANT_POLICY:
          serviceImpl.setTenantPolicy((pressmark.v1.SourceServiceProto.SetTenantPolicyRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.SourceProto.TenantPolicy>) responseObserver);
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
          getCreateSourceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SourceServiceProto.CreateSourceRequest,
              pressmark.v1.SourceProto.Source>(
                service, METHODID_CREATE_SOURCE)))
        .addMethod(
          getGetSourceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SourceServiceProto.GetSourceRequest,
              pressmark.v1.SourceProto.Source>(
                service, METHODID_GET_SOURCE)))
        .addMethod(
          getListSourcesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SourceServiceProto.ListSourcesRequest,
              pressmark.v1.SourceServiceProto.ListSourcesResponse>(
                service, METHODID_LIST_SOURCES)))
        .addMethod(
          getUpdateSourceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SourceServiceProto.UpdateSourceRequest,
              pressmark.v1.SourceProto.Source>(
                service, METHODID_UPDATE_SOURCE)))
        .addMethod(
          getDeleteSourceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SourceServiceProto.DeleteSourceRequest,
              pressmark.v1.SourceServiceProto.DeleteSourceResponse>(
                service, METHODID_DELETE_SOURCE)))
        .addMethod(
          getSyncSourceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ConnectorProto.SyncSourceRequest,
              pressmark.v1.ConnectorProto.Sync>(
                service, METHODID_SYNC_SOURCE)))
        .addMethod(
          getGetSyncMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.ConnectorProto.GetSyncRequest,
              pressmark.v1.ConnectorProto.Sync>(
                service, METHODID_GET_SYNC)))
        .addMethod(
          getListPresetsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SourceServiceProto.ListPresetsRequest,
              pressmark.v1.SourceServiceProto.ListPresetsResponse>(
                service, METHODID_LIST_PRESETS)))
        .addMethod(
          getGetTenantPolicyMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SourceServiceProto.GetTenantPolicyRequest,
              pressmark.v1.SourceProto.TenantPolicy>(
                service, METHODID_GET_TENANT_POLICY)))
        .addMethod(
          getSetTenantPolicyMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.SourceServiceProto.SetTenantPolicyRequest,
              pressmark.v1.SourceProto.TenantPolicy>(
                service, METHODID_SET_TENANT_POLICY)))
        .build();
  }

  private static abstract class SourceServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    SourceServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return pressmark.v1.SourceServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("SourceService");
    }
  }

  private static final class SourceServiceFileDescriptorSupplier
      extends SourceServiceBaseDescriptorSupplier {
    SourceServiceFileDescriptorSupplier() {}
  }

  private static final class SourceServiceMethodDescriptorSupplier
      extends SourceServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    SourceServiceMethodDescriptorSupplier(java.lang.String methodName) {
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
      synchronized (SourceServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new SourceServiceFileDescriptorSupplier())
              .addMethod(getCreateSourceMethod())
              .addMethod(getGetSourceMethod())
              .addMethod(getListSourcesMethod())
              .addMethod(getUpdateSourceMethod())
              .addMethod(getDeleteSourceMethod())
              .addMethod(getSyncSourceMethod())
              .addMethod(getGetSyncMethod())
              .addMethod(getListPresetsMethod())
              .addMethod(getGetTenantPolicyMethod())
              .addMethod(getSetTenantPolicyMethod())
              .build();
        }
      }
    }
    return result;
  }
}
