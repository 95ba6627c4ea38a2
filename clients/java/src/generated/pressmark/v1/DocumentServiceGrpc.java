package pressmark.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Every call needs the header `authorization: Bearer TOKEN`, and sees only the tenant that the token names.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class DocumentServiceGrpc {

  private DocumentServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "pressmark.v1.DocumentService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.IngestRequest,
      pressmark.v1.JobProto.Job> getIngestMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Ingest",
      requestType = pressmark.v1.DocumentServiceProto.IngestRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.IngestRequest,
      pressmark.v1.JobProto.Job> getIngestMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.IngestRequest, pressmark.v1.JobProto.Job> getIngestMethod;
    if ((getIngestMethod = DocumentServiceGrpc.getIngestMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getIngestMethod = DocumentServiceGrpc.getIngestMethod) == null) {
          DocumentServiceGrpc.getIngestMethod = getIngestMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.IngestRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Ingest"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.IngestRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("Ingest"))
              .build();
        }
      }
    }
    return getIngestMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.BatchIngestRequest,
      pressmark.v1.DocumentServiceProto.BatchIngestResponse> getBatchIngestMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "BatchIngest",
      requestType = pressmark.v1.DocumentServiceProto.BatchIngestRequest.class,
      responseType = pressmark.v1.DocumentServiceProto.BatchIngestResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.BatchIngestRequest,
      pressmark.v1.DocumentServiceProto.BatchIngestResponse> getBatchIngestMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.BatchIngestRequest, pressmark.v1.DocumentServiceProto.BatchIngestResponse> getBatchIngestMethod;
    if ((getBatchIngestMethod = DocumentServiceGrpc.getBatchIngestMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getBatchIngestMethod = DocumentServiceGrpc.getBatchIngestMethod) == null) {
          DocumentServiceGrpc.getBatchIngestMethod = getBatchIngestMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.BatchIngestRequest, pressmark.v1.DocumentServiceProto.BatchIngestResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "BatchIngest"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.BatchIngestRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.BatchIngestResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("BatchIngest"))
              .build();
        }
      }
    }
    return getBatchIngestMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.UploadRequest,
      pressmark.v1.JobProto.Job> getUploadMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Upload",
      requestType = pressmark.v1.DocumentServiceProto.UploadRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.CLIENT_STREAMING)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.UploadRequest,
      pressmark.v1.JobProto.Job> getUploadMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.UploadRequest, pressmark.v1.JobProto.Job> getUploadMethod;
    if ((getUploadMethod = DocumentServiceGrpc.getUploadMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getUploadMethod = DocumentServiceGrpc.getUploadMethod) == null) {
          DocumentServiceGrpc.getUploadMethod = getUploadMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.UploadRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.CLIENT_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Upload"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.UploadRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("Upload"))
              .build();
        }
      }
    }
    return getUploadMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.UpdateDocumentRequest,
      pressmark.v1.JobProto.Job> getUpdateDocumentMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "UpdateDocument",
      requestType = pressmark.v1.DocumentServiceProto.UpdateDocumentRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.UpdateDocumentRequest,
      pressmark.v1.JobProto.Job> getUpdateDocumentMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.UpdateDocumentRequest, pressmark.v1.JobProto.Job> getUpdateDocumentMethod;
    if ((getUpdateDocumentMethod = DocumentServiceGrpc.getUpdateDocumentMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getUpdateDocumentMethod = DocumentServiceGrpc.getUpdateDocumentMethod) == null) {
          DocumentServiceGrpc.getUpdateDocumentMethod = getUpdateDocumentMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.UpdateDocumentRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "UpdateDocument"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.UpdateDocumentRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("UpdateDocument"))
              .build();
        }
      }
    }
    return getUpdateDocumentMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.DeleteRequest,
      pressmark.v1.JobProto.Job> getDeleteMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Delete",
      requestType = pressmark.v1.DocumentServiceProto.DeleteRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.DeleteRequest,
      pressmark.v1.JobProto.Job> getDeleteMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.DeleteRequest, pressmark.v1.JobProto.Job> getDeleteMethod;
    if ((getDeleteMethod = DocumentServiceGrpc.getDeleteMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getDeleteMethod = DocumentServiceGrpc.getDeleteMethod) == null) {
          DocumentServiceGrpc.getDeleteMethod = getDeleteMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.DeleteRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Delete"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.DeleteRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("Delete"))
              .build();
        }
      }
    }
    return getDeleteMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.RollbackRequest,
      pressmark.v1.JobProto.Job> getRollbackMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Rollback",
      requestType = pressmark.v1.DocumentServiceProto.RollbackRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.RollbackRequest,
      pressmark.v1.JobProto.Job> getRollbackMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.RollbackRequest, pressmark.v1.JobProto.Job> getRollbackMethod;
    if ((getRollbackMethod = DocumentServiceGrpc.getRollbackMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getRollbackMethod = DocumentServiceGrpc.getRollbackMethod) == null) {
          DocumentServiceGrpc.getRollbackMethod = getRollbackMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.RollbackRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Rollback"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.RollbackRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("Rollback"))
              .build();
        }
      }
    }
    return getRollbackMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ReprocessRequest,
      pressmark.v1.JobProto.Job> getReprocessMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Reprocess",
      requestType = pressmark.v1.DocumentServiceProto.ReprocessRequest.class,
      responseType = pressmark.v1.JobProto.Job.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ReprocessRequest,
      pressmark.v1.JobProto.Job> getReprocessMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ReprocessRequest, pressmark.v1.JobProto.Job> getReprocessMethod;
    if ((getReprocessMethod = DocumentServiceGrpc.getReprocessMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getReprocessMethod = DocumentServiceGrpc.getReprocessMethod) == null) {
          DocumentServiceGrpc.getReprocessMethod = getReprocessMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.ReprocessRequest, pressmark.v1.JobProto.Job>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Reprocess"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.ReprocessRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.JobProto.Job.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("Reprocess"))
              .build();
        }
      }
    }
    return getReprocessMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetDocumentRequest,
      pressmark.v1.DocumentProto.Document> getGetDocumentMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetDocument",
      requestType = pressmark.v1.DocumentServiceProto.GetDocumentRequest.class,
      responseType = pressmark.v1.DocumentProto.Document.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetDocumentRequest,
      pressmark.v1.DocumentProto.Document> getGetDocumentMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetDocumentRequest, pressmark.v1.DocumentProto.Document> getGetDocumentMethod;
    if ((getGetDocumentMethod = DocumentServiceGrpc.getGetDocumentMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getGetDocumentMethod = DocumentServiceGrpc.getGetDocumentMethod) == null) {
          DocumentServiceGrpc.getGetDocumentMethod = getGetDocumentMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.GetDocumentRequest, pressmark.v1.DocumentProto.Document>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetDocument"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.GetDocumentRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentProto.Document.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("GetDocument"))
              .build();
        }
      }
    }
    return getGetDocumentMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListDocumentsRequest,
      pressmark.v1.DocumentServiceProto.ListDocumentsResponse> getListDocumentsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListDocuments",
      requestType = pressmark.v1.DocumentServiceProto.ListDocumentsRequest.class,
      responseType = pressmark.v1.DocumentServiceProto.ListDocumentsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListDocumentsRequest,
      pressmark.v1.DocumentServiceProto.ListDocumentsResponse> getListDocumentsMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListDocumentsRequest, pressmark.v1.DocumentServiceProto.ListDocumentsResponse> getListDocumentsMethod;
    if ((getListDocumentsMethod = DocumentServiceGrpc.getListDocumentsMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getListDocumentsMethod = DocumentServiceGrpc.getListDocumentsMethod) == null) {
          DocumentServiceGrpc.getListDocumentsMethod = getListDocumentsMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.ListDocumentsRequest, pressmark.v1.DocumentServiceProto.ListDocumentsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListDocuments"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.ListDocumentsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.ListDocumentsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("ListDocuments"))
              .build();
        }
      }
    }
    return getListDocumentsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListRevisionsRequest,
      pressmark.v1.DocumentServiceProto.ListRevisionsResponse> getListRevisionsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListRevisions",
      requestType = pressmark.v1.DocumentServiceProto.ListRevisionsRequest.class,
      responseType = pressmark.v1.DocumentServiceProto.ListRevisionsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListRevisionsRequest,
      pressmark.v1.DocumentServiceProto.ListRevisionsResponse> getListRevisionsMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListRevisionsRequest, pressmark.v1.DocumentServiceProto.ListRevisionsResponse> getListRevisionsMethod;
    if ((getListRevisionsMethod = DocumentServiceGrpc.getListRevisionsMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getListRevisionsMethod = DocumentServiceGrpc.getListRevisionsMethod) == null) {
          DocumentServiceGrpc.getListRevisionsMethod = getListRevisionsMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.ListRevisionsRequest, pressmark.v1.DocumentServiceProto.ListRevisionsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListRevisions"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.ListRevisionsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.ListRevisionsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("ListRevisions"))
              .build();
        }
      }
    }
    return getListRevisionsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest,
      pressmark.v1.ContentProto.ParsedDocument> getGetParsedDocumentMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetParsedDocument",
      requestType = pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest.class,
      responseType = pressmark.v1.ContentProto.ParsedDocument.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest,
      pressmark.v1.ContentProto.ParsedDocument> getGetParsedDocumentMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest, pressmark.v1.ContentProto.ParsedDocument> getGetParsedDocumentMethod;
    if ((getGetParsedDocumentMethod = DocumentServiceGrpc.getGetParsedDocumentMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getGetParsedDocumentMethod = DocumentServiceGrpc.getGetParsedDocumentMethod) == null) {
          DocumentServiceGrpc.getGetParsedDocumentMethod = getGetParsedDocumentMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest, pressmark.v1.ContentProto.ParsedDocument>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetParsedDocument"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ContentProto.ParsedDocument.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("GetParsedDocument"))
              .build();
        }
      }
    }
    return getGetParsedDocumentMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListChunksRequest,
      pressmark.v1.DocumentServiceProto.ListChunksResponse> getListChunksMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListChunks",
      requestType = pressmark.v1.DocumentServiceProto.ListChunksRequest.class,
      responseType = pressmark.v1.DocumentServiceProto.ListChunksResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListChunksRequest,
      pressmark.v1.DocumentServiceProto.ListChunksResponse> getListChunksMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.ListChunksRequest, pressmark.v1.DocumentServiceProto.ListChunksResponse> getListChunksMethod;
    if ((getListChunksMethod = DocumentServiceGrpc.getListChunksMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getListChunksMethod = DocumentServiceGrpc.getListChunksMethod) == null) {
          DocumentServiceGrpc.getListChunksMethod = getListChunksMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.ListChunksRequest, pressmark.v1.DocumentServiceProto.ListChunksResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListChunks"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.ListChunksRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.ListChunksResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("ListChunks"))
              .build();
        }
      }
    }
    return getListChunksMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.DownloadRequest,
      pressmark.v1.DocumentServiceProto.DownloadResponse> getDownloadMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Download",
      requestType = pressmark.v1.DocumentServiceProto.DownloadRequest.class,
      responseType = pressmark.v1.DocumentServiceProto.DownloadResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.DownloadRequest,
      pressmark.v1.DocumentServiceProto.DownloadResponse> getDownloadMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.DownloadRequest, pressmark.v1.DocumentServiceProto.DownloadResponse> getDownloadMethod;
    if ((getDownloadMethod = DocumentServiceGrpc.getDownloadMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getDownloadMethod = DocumentServiceGrpc.getDownloadMethod) == null) {
          DocumentServiceGrpc.getDownloadMethod = getDownloadMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.DownloadRequest, pressmark.v1.DocumentServiceProto.DownloadResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Download"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.DownloadRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.DownloadResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("Download"))
              .build();
        }
      }
    }
    return getDownloadMethod;
  }

  private static volatile io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetImageRequest,
      pressmark.v1.ContentProto.ImageContent> getGetImageMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetImage",
      requestType = pressmark.v1.DocumentServiceProto.GetImageRequest.class,
      responseType = pressmark.v1.ContentProto.ImageContent.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetImageRequest,
      pressmark.v1.ContentProto.ImageContent> getGetImageMethod() {
    io.grpc.MethodDescriptor<pressmark.v1.DocumentServiceProto.GetImageRequest, pressmark.v1.ContentProto.ImageContent> getGetImageMethod;
    if ((getGetImageMethod = DocumentServiceGrpc.getGetImageMethod) == null) {
      synchronized (DocumentServiceGrpc.class) {
        if ((getGetImageMethod = DocumentServiceGrpc.getGetImageMethod) == null) {
          DocumentServiceGrpc.getGetImageMethod = getGetImageMethod =
              io.grpc.MethodDescriptor.<pressmark.v1.DocumentServiceProto.GetImageRequest, pressmark.v1.ContentProto.ImageContent>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetImage"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.DocumentServiceProto.GetImageRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  pressmark.v1.ContentProto.ImageContent.getDefaultInstance()))
              .setSchemaDescriptor(new DocumentServiceMethodDescriptorSupplier("GetImage"))
              .build();
        }
      }
    }
    return getGetImageMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static DocumentServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<DocumentServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<DocumentServiceStub>() {
        @java.lang.Override
        public DocumentServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new DocumentServiceStub(channel, callOptions);
        }
      };
    return DocumentServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static DocumentServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<DocumentServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<DocumentServiceBlockingV2Stub>() {
        @java.lang.Override
        public DocumentServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new DocumentServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return DocumentServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static DocumentServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<DocumentServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<DocumentServiceBlockingStub>() {
        @java.lang.Override
        public DocumentServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new DocumentServiceBlockingStub(channel, callOptions);
        }
      };
    return DocumentServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static DocumentServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<DocumentServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<DocumentServiceFutureStub>() {
        @java.lang.Override
        public DocumentServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new DocumentServiceFutureStub(channel, callOptions);
        }
      };
    return DocumentServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Every call needs the header `authorization: Bearer TOKEN`, and sees only the tenant that the token names.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Stores a file as the document's next revision and answers at once with its job. Needs the role `writer`.
     * The published revision serves until the job is ready; then all of the new one takes its place in one step.
     * Narrower access holds from the moment this call returns, even if the job later fails.
     * The same file with the same name and labels stores nothing, and answers OUTCOME_UNCHANGED.
     * </pre>
     */
    default void ingest(pressmark.v1.DocumentServiceProto.IngestRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getIngestMethod(), responseObserver);
    }

    /**
     * <pre>
     * Ingest for many files in one round trip. Each succeeds or fails alone. Needs the role `writer`.
     * </pre>
     */
    default void batchIngest(pressmark.v1.DocumentServiceProto.BatchIngestRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.BatchIngestResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getBatchIngestMethod(), responseObserver);
    }

    /**
     * <pre>
     * Ingest for a file of any size up to the server's limit, sent in pieces. Needs the role `writer`.
     * </pre>
     */
    default io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.UploadRequest> upload(
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      return io.grpc.stub.ServerCalls.asyncUnimplementedStreamingCall(getUploadMethod(), responseObserver);
    }

    /**
     * <pre>
     * Changes labels without a new revision. Needs the role `writer`.
     * Whoever loses access has lost it when this call returns. Whoever gains it finds the document when the job is ready.
     * </pre>
     */
    default void updateDocument(pressmark.v1.DocumentServiceProto.UpdateDocumentRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getUpdateDocumentMethod(), responseObserver);
    }

    /**
     * <pre>
     * Withdraws a document: no later call returns any of it. Needs the role `writer`.
     * The job erases the stored copies and reports on them. An unknown id is no error.
     * </pre>
     */
    default void delete(pressmark.v1.DocumentServiceProto.DeleteRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDeleteMethod(), responseObserver);
    }

    /**
     * <pre>
     * Makes an earlier revision the next one, from its stored parse result. It takes effect now, and does not expire.
     * A revision from before a Delete is gone for good. Needs the role `writer`.
     * </pre>
     */
    default void rollback(pressmark.v1.DocumentServiceProto.RollbackRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRollbackMethod(), responseObserver);
    }

    /**
     * <pre>
     * Parses the latest revision's stored original again, as the next revision. Needs the role `writer`.
     * It is refused if that revision was cancelled, and ignores `guards.sequence`.
     * </pre>
     */
    default void reprocess(pressmark.v1.DocumentServiceProto.ReprocessRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getReprocessMethod(), responseObserver);
    }

    /**
     * <pre>
     * A document's status as of now. Needs the role `writer` or `admin`.
     * </pre>
     */
    default void getDocument(pressmark.v1.DocumentServiceProto.GetDocumentRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentProto.Document> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetDocumentMethod(), responseObserver);
    }

    /**
     * <pre>
     * The status of the tenant's documents, in order of id. Needs the role `writer` or `admin`.
     * </pre>
     */
    default void listDocuments(pressmark.v1.DocumentServiceProto.ListDocumentsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListDocumentsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListDocumentsMethod(), responseObserver);
    }

    /**
     * <pre>
     * The revisions that are kept, newest first: the latest, the published one, and a set number of others.
     * Needs the role `writer` or `admin`.
     * </pre>
     */
    default void listRevisions(pressmark.v1.DocumentServiceProto.ListRevisionsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListRevisionsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListRevisionsMethod(), responseObserver);
    }

    /**
     * <pre>
     * The parse result of the published revision, in one message, which can pass gRPC's default limit of 4 MB.
     * Needs the role `reader` and access to the document, or the role `admin`.
     * </pre>
     */
    default void getParsedDocument(pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ContentProto.ParsedDocument> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetParsedDocumentMethod(), responseObserver);
    }

    /**
     * <pre>
     * The chunks of the published revision, in order. Needs the role `reader` and access, or the role `admin`.
     * </pre>
     */
    default void listChunks(pressmark.v1.DocumentServiceProto.ListChunksRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListChunksResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListChunksMethod(), responseObserver);
    }

    /**
     * <pre>
     * The original bytes of the published revision. Needs the role `reader` and access, or the role `admin`.
     * A reader is refused an original that holds more than its parse result shows, such as comments, hidden sheets
     * or what a reviewer corrected.
     * </pre>
     */
    default void download(pressmark.v1.DocumentServiceProto.DownloadRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.DownloadResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDownloadMethod(), responseObserver);
    }

    /**
     * <pre>
     * A picture or scanned page that the parse result names. Whoever may Download the original may call it.
     * The id "likeness" draws a whole office file or e-mail, for an admin or a held revision's reviewer alone.
     * </pre>
     */
    default void getImage(pressmark.v1.DocumentServiceProto.GetImageRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ContentProto.ImageContent> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetImageMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service DocumentService.
   * <pre>
   * Every call needs the header `authorization: Bearer TOKEN`, and sees only the tenant that the token names.
   * </pre>
   */
  public static abstract class DocumentServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return DocumentServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service DocumentService.
   * <pre>
   * Every call needs the header `authorization: Bearer TOKEN`, and sees only the tenant that the token names.
   * </pre>
   */
  public static final class DocumentServiceStub
      extends io.grpc.stub.AbstractAsyncStub<DocumentServiceStub> {
    private DocumentServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected DocumentServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new DocumentServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a file as the document's next revision and answers at once with its job. Needs the role `writer`.
     * The published revision serves until the job is ready; then all of the new one takes its place in one step.
     * Narrower access holds from the moment this call returns, even if the job later fails.
     * The same file with the same name and labels stores nothing, and answers OUTCOME_UNCHANGED.
     * </pre>
     */
    public void ingest(pressmark.v1.DocumentServiceProto.IngestRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getIngestMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Ingest for many files in one round trip. Each succeeds or fails alone. Needs the role `writer`.
     * </pre>
     */
    public void batchIngest(pressmark.v1.DocumentServiceProto.BatchIngestRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.BatchIngestResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getBatchIngestMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Ingest for a file of any size up to the server's limit, sent in pieces. Needs the role `writer`.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.UploadRequest> upload(
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      return io.grpc.stub.ClientCalls.asyncClientStreamingCall(
          getChannel().newCall(getUploadMethod(), getCallOptions()), responseObserver);
    }

    /**
     * <pre>
     * Changes labels without a new revision. Needs the role `writer`.
     * Whoever loses access has lost it when this call returns. Whoever gains it finds the document when the job is ready.
     * </pre>
     */
    public void updateDocument(pressmark.v1.DocumentServiceProto.UpdateDocumentRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getUpdateDocumentMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Withdraws a document: no later call returns any of it. Needs the role `writer`.
     * The job erases the stored copies and reports on them. An unknown id is no error.
     * </pre>
     */
    public void delete(pressmark.v1.DocumentServiceProto.DeleteRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDeleteMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Makes an earlier revision the next one, from its stored parse result. It takes effect now, and does not expire.
     * A revision from before a Delete is gone for good. Needs the role `writer`.
     * </pre>
     */
    public void rollback(pressmark.v1.DocumentServiceProto.RollbackRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRollbackMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Parses the latest revision's stored original again, as the next revision. Needs the role `writer`.
     * It is refused if that revision was cancelled, and ignores `guards.sequence`.
     * </pre>
     */
    public void reprocess(pressmark.v1.DocumentServiceProto.ReprocessRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getReprocessMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * A document's status as of now. Needs the role `writer` or `admin`.
     * </pre>
     */
    public void getDocument(pressmark.v1.DocumentServiceProto.GetDocumentRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentProto.Document> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetDocumentMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The status of the tenant's documents, in order of id. Needs the role `writer` or `admin`.
     * </pre>
     */
    public void listDocuments(pressmark.v1.DocumentServiceProto.ListDocumentsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListDocumentsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListDocumentsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The revisions that are kept, newest first: the latest, the published one, and a set number of others.
     * Needs the role `writer` or `admin`.
     * </pre>
     */
    public void listRevisions(pressmark.v1.DocumentServiceProto.ListRevisionsRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListRevisionsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListRevisionsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The parse result of the published revision, in one message, which can pass gRPC's default limit of 4 MB.
     * Needs the role `reader` and access to the document, or the role `admin`.
     * </pre>
     */
    public void getParsedDocument(pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ContentProto.ParsedDocument> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetParsedDocumentMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The chunks of the published revision, in order. Needs the role `reader` and access, or the role `admin`.
     * </pre>
     */
    public void listChunks(pressmark.v1.DocumentServiceProto.ListChunksRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListChunksResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListChunksMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The original bytes of the published revision. Needs the role `reader` and access, or the role `admin`.
     * A reader is refused an original that holds more than its parse result shows, such as comments, hidden sheets
     * or what a reviewer corrected.
     * </pre>
     */
    public void download(pressmark.v1.DocumentServiceProto.DownloadRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.DownloadResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getDownloadMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * A picture or scanned page that the parse result names. Whoever may Download the original may call it.
     * The id "likeness" draws a whole office file or e-mail, for an admin or a held revision's reviewer alone.
     * </pre>
     */
    public void getImage(pressmark.v1.DocumentServiceProto.GetImageRequest request,
        io.grpc.stub.StreamObserver<pressmark.v1.ContentProto.ImageContent> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetImageMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service DocumentService.
   * <pre>
   * Every call needs the header `authorization: Bearer TOKEN`, and sees only the tenant that the token names.
   * </pre>
   */
  public static final class DocumentServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<DocumentServiceBlockingV2Stub> {
    private DocumentServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected DocumentServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new DocumentServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a file as the document's next revision and answers at once with its job. Needs the role `writer`.
     * The published revision serves until the job is ready; then all of the new one takes its place in one step.
     * Narrower access holds from the moment this call returns, even if the job later fails.
     * The same file with the same name and labels stores nothing, and answers OUTCOME_UNCHANGED.
     * </pre>
     */
    public pressmark.v1.JobProto.Job ingest(pressmark.v1.DocumentServiceProto.IngestRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getIngestMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ingest for many files in one round trip. Each succeeds or fails alone. Needs the role `writer`.
     * </pre>
     */
    public pressmark.v1.DocumentServiceProto.BatchIngestResponse batchIngest(pressmark.v1.DocumentServiceProto.BatchIngestRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getBatchIngestMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ingest for a file of any size up to the server's limit, sent in pieces. Needs the role `writer`.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<pressmark.v1.DocumentServiceProto.UploadRequest, pressmark.v1.JobProto.Job>
        upload() {
      return io.grpc.stub.ClientCalls.blockingClientStreamingCall(
          getChannel(), getUploadMethod(), getCallOptions());
    }

    /**
     * <pre>
     * Changes labels without a new revision. Needs the role `writer`.
     * Whoever loses access has lost it when this call returns. Whoever gains it finds the document when the job is ready.
     * </pre>
     */
    public pressmark.v1.JobProto.Job updateDocument(pressmark.v1.DocumentServiceProto.UpdateDocumentRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getUpdateDocumentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Withdraws a document: no later call returns any of it. Needs the role `writer`.
     * The job erases the stored copies and reports on them. An unknown id is no error.
     * </pre>
     */
    public pressmark.v1.JobProto.Job delete(pressmark.v1.DocumentServiceProto.DeleteRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getDeleteMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes an earlier revision the next one, from its stored parse result. It takes effect now, and does not expire.
     * A revision from before a Delete is gone for good. Needs the role `writer`.
     * </pre>
     */
    public pressmark.v1.JobProto.Job rollback(pressmark.v1.DocumentServiceProto.RollbackRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRollbackMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Parses the latest revision's stored original again, as the next revision. Needs the role `writer`.
     * It is refused if that revision was cancelled, and ignores `guards.sequence`.
     * </pre>
     */
    public pressmark.v1.JobProto.Job reprocess(pressmark.v1.DocumentServiceProto.ReprocessRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getReprocessMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A document's status as of now. Needs the role `writer` or `admin`.
     * </pre>
     */
    public pressmark.v1.DocumentProto.Document getDocument(pressmark.v1.DocumentServiceProto.GetDocumentRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetDocumentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The status of the tenant's documents, in order of id. Needs the role `writer` or `admin`.
     * </pre>
     */
    public pressmark.v1.DocumentServiceProto.ListDocumentsResponse listDocuments(pressmark.v1.DocumentServiceProto.ListDocumentsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListDocumentsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The revisions that are kept, newest first: the latest, the published one, and a set number of others.
     * Needs the role `writer` or `admin`.
     * </pre>
     */
    public pressmark.v1.DocumentServiceProto.ListRevisionsResponse listRevisions(pressmark.v1.DocumentServiceProto.ListRevisionsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListRevisionsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The parse result of the published revision, in one message, which can pass gRPC's default limit of 4 MB.
     * Needs the role `reader` and access to the document, or the role `admin`.
     * </pre>
     */
    public pressmark.v1.ContentProto.ParsedDocument getParsedDocument(pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetParsedDocumentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The chunks of the published revision, in order. Needs the role `reader` and access, or the role `admin`.
     * </pre>
     */
    public pressmark.v1.DocumentServiceProto.ListChunksResponse listChunks(pressmark.v1.DocumentServiceProto.ListChunksRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListChunksMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The original bytes of the published revision. Needs the role `reader` and access, or the role `admin`.
     * A reader is refused an original that holds more than its parse result shows, such as comments, hidden sheets
     * or what a reviewer corrected.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, pressmark.v1.DocumentServiceProto.DownloadResponse>
        download(pressmark.v1.DocumentServiceProto.DownloadRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getDownloadMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A picture or scanned page that the parse result names. Whoever may Download the original may call it.
     * The id "likeness" draws a whole office file or e-mail, for an admin or a held revision's reviewer alone.
     * </pre>
     */
    public pressmark.v1.ContentProto.ImageContent getImage(pressmark.v1.DocumentServiceProto.GetImageRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetImageMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service DocumentService.
   * <pre>
   * Every call needs the header `authorization: Bearer TOKEN`, and sees only the tenant that the token names.
   * </pre>
   */
  public static final class DocumentServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<DocumentServiceBlockingStub> {
    private DocumentServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected DocumentServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new DocumentServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a file as the document's next revision and answers at once with its job. Needs the role `writer`.
     * The published revision serves until the job is ready; then all of the new one takes its place in one step.
     * Narrower access holds from the moment this call returns, even if the job later fails.
     * The same file with the same name and labels stores nothing, and answers OUTCOME_UNCHANGED.
     * </pre>
     */
    public pressmark.v1.JobProto.Job ingest(pressmark.v1.DocumentServiceProto.IngestRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getIngestMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ingest for many files in one round trip. Each succeeds or fails alone. Needs the role `writer`.
     * </pre>
     */
    public pressmark.v1.DocumentServiceProto.BatchIngestResponse batchIngest(pressmark.v1.DocumentServiceProto.BatchIngestRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getBatchIngestMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Changes labels without a new revision. Needs the role `writer`.
     * Whoever loses access has lost it when this call returns. Whoever gains it finds the document when the job is ready.
     * </pre>
     */
    public pressmark.v1.JobProto.Job updateDocument(pressmark.v1.DocumentServiceProto.UpdateDocumentRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getUpdateDocumentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Withdraws a document: no later call returns any of it. Needs the role `writer`.
     * The job erases the stored copies and reports on them. An unknown id is no error.
     * </pre>
     */
    public pressmark.v1.JobProto.Job delete(pressmark.v1.DocumentServiceProto.DeleteRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDeleteMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes an earlier revision the next one, from its stored parse result. It takes effect now, and does not expire.
     * A revision from before a Delete is gone for good. Needs the role `writer`.
     * </pre>
     */
    public pressmark.v1.JobProto.Job rollback(pressmark.v1.DocumentServiceProto.RollbackRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRollbackMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Parses the latest revision's stored original again, as the next revision. Needs the role `writer`.
     * It is refused if that revision was cancelled, and ignores `guards.sequence`.
     * </pre>
     */
    public pressmark.v1.JobProto.Job reprocess(pressmark.v1.DocumentServiceProto.ReprocessRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getReprocessMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A document's status as of now. Needs the role `writer` or `admin`.
     * </pre>
     */
    public pressmark.v1.DocumentProto.Document getDocument(pressmark.v1.DocumentServiceProto.GetDocumentRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetDocumentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The status of the tenant's documents, in order of id. Needs the role `writer` or `admin`.
     * </pre>
     */
    public pressmark.v1.DocumentServiceProto.ListDocumentsResponse listDocuments(pressmark.v1.DocumentServiceProto.ListDocumentsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListDocumentsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The revisions that are kept, newest first: the latest, the published one, and a set number of others.
     * Needs the role `writer` or `admin`.
     * </pre>
     */
    public pressmark.v1.DocumentServiceProto.ListRevisionsResponse listRevisions(pressmark.v1.DocumentServiceProto.ListRevisionsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListRevisionsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The parse result of the published revision, in one message, which can pass gRPC's default limit of 4 MB.
     * Needs the role `reader` and access to the document, or the role `admin`.
     * </pre>
     */
    public pressmark.v1.ContentProto.ParsedDocument getParsedDocument(pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetParsedDocumentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The chunks of the published revision, in order. Needs the role `reader` and access, or the role `admin`.
     * </pre>
     */
    public pressmark.v1.DocumentServiceProto.ListChunksResponse listChunks(pressmark.v1.DocumentServiceProto.ListChunksRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListChunksMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The original bytes of the published revision. Needs the role `reader` and access, or the role `admin`.
     * A reader is refused an original that holds more than its parse result shows, such as comments, hidden sheets
     * or what a reviewer corrected.
     * </pre>
     */
    public java.util.Iterator<pressmark.v1.DocumentServiceProto.DownloadResponse> download(
        pressmark.v1.DocumentServiceProto.DownloadRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getDownloadMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A picture or scanned page that the parse result names. Whoever may Download the original may call it.
     * The id "likeness" draws a whole office file or e-mail, for an admin or a held revision's reviewer alone.
     * </pre>
     */
    public pressmark.v1.ContentProto.ImageContent getImage(pressmark.v1.DocumentServiceProto.GetImageRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetImageMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service DocumentService.
   * <pre>
   * Every call needs the header `authorization: Bearer TOKEN`, and sees only the tenant that the token names.
   * </pre>
   */
  public static final class DocumentServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<DocumentServiceFutureStub> {
    private DocumentServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected DocumentServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new DocumentServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a file as the document's next revision and answers at once with its job. Needs the role `writer`.
     * The published revision serves until the job is ready; then all of the new one takes its place in one step.
     * Narrower access holds from the moment this call returns, even if the job later fails.
     * The same file with the same name and labels stores nothing, and answers OUTCOME_UNCHANGED.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> ingest(
        pressmark.v1.DocumentServiceProto.IngestRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getIngestMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Ingest for many files in one round trip. Each succeeds or fails alone. Needs the role `writer`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.DocumentServiceProto.BatchIngestResponse> batchIngest(
        pressmark.v1.DocumentServiceProto.BatchIngestRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getBatchIngestMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Changes labels without a new revision. Needs the role `writer`.
     * Whoever loses access has lost it when this call returns. Whoever gains it finds the document when the job is ready.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> updateDocument(
        pressmark.v1.DocumentServiceProto.UpdateDocumentRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getUpdateDocumentMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Withdraws a document: no later call returns any of it. Needs the role `writer`.
     * The job erases the stored copies and reports on them. An unknown id is no error.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> delete(
        pressmark.v1.DocumentServiceProto.DeleteRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDeleteMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Makes an earlier revision the next one, from its stored parse result. It takes effect now, and does not expire.
     * A revision from before a Delete is gone for good. Needs the role `writer`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> rollback(
        pressmark.v1.DocumentServiceProto.RollbackRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRollbackMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Parses the latest revision's stored original again, as the next revision. Needs the role `writer`.
     * It is refused if that revision was cancelled, and ignores `guards.sequence`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.JobProto.Job> reprocess(
        pressmark.v1.DocumentServiceProto.ReprocessRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getReprocessMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * A document's status as of now. Needs the role `writer` or `admin`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.DocumentProto.Document> getDocument(
        pressmark.v1.DocumentServiceProto.GetDocumentRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetDocumentMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The status of the tenant's documents, in order of id. Needs the role `writer` or `admin`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.DocumentServiceProto.ListDocumentsResponse> listDocuments(
        pressmark.v1.DocumentServiceProto.ListDocumentsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListDocumentsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The revisions that are kept, newest first: the latest, the published one, and a set number of others.
     * Needs the role `writer` or `admin`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.DocumentServiceProto.ListRevisionsResponse> listRevisions(
        pressmark.v1.DocumentServiceProto.ListRevisionsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListRevisionsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The parse result of the published revision, in one message, which can pass gRPC's default limit of 4 MB.
     * Needs the role `reader` and access to the document, or the role `admin`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ContentProto.ParsedDocument> getParsedDocument(
        pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetParsedDocumentMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The chunks of the published revision, in order. Needs the role `reader` and access, or the role `admin`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.DocumentServiceProto.ListChunksResponse> listChunks(
        pressmark.v1.DocumentServiceProto.ListChunksRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListChunksMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * A picture or scanned page that the parse result names. Whoever may Download the original may call it.
     * The id "likeness" draws a whole office file or e-mail, for an admin or a held revision's reviewer alone.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<pressmark.v1.ContentProto.ImageContent> getImage(
        pressmark.v1.DocumentServiceProto.GetImageRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetImageMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_INGEST = 0;
  private static final int METHODID_BATCH_INGEST = 1;
  private static final int METHODID_UPDATE_DOCUMENT = 2;
  private static final int METHODID_DELETE = 3;
  private static final int METHODID_ROLLBACK = 4;
  private static final int METHODID_REPROCESS = 5;
  private static final int METHODID_GET_DOCUMENT = 6;
  private static final int METHODID_LIST_DOCUMENTS = 7;
  private static final int METHODID_LIST_REVISIONS = 8;
  private static final int METHODID_GET_PARSED_DOCUMENT = 9;
  private static final int METHODID_LIST_CHUNKS = 10;
  private static final int METHODID_DOWNLOAD = 11;
  private static final int METHODID_GET_IMAGE = 12;
  private static final int METHODID_UPLOAD = 13;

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
        case METHODID_INGEST:
          serviceImpl.ingest((pressmark.v1.DocumentServiceProto.IngestRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_BATCH_INGEST:
          serviceImpl.batchIngest((pressmark.v1.DocumentServiceProto.BatchIngestRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.BatchIngestResponse>) responseObserver);
          break;
        case METHODID_UPDATE_DOCUMENT:
          serviceImpl.updateDocument((pressmark.v1.DocumentServiceProto.UpdateDocumentRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_DELETE:
          serviceImpl.delete((pressmark.v1.DocumentServiceProto.DeleteRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_ROLLBACK:
          serviceImpl.rollback((pressmark.v1.DocumentServiceProto.RollbackRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_REPROCESS:
          serviceImpl.reprocess((pressmark.v1.DocumentServiceProto.ReprocessRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
          break;
        case METHODID_GET_DOCUMENT:
          serviceImpl.getDocument((pressmark.v1.DocumentServiceProto.GetDocumentRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.DocumentProto.Document>) responseObserver);
          break;
        case METHODID_LIST_DOCUMENTS:
          serviceImpl.listDocuments((pressmark.v1.DocumentServiceProto.ListDocumentsRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListDocumentsResponse>) responseObserver);
          break;
        case METHODID_LIST_REVISIONS:
          serviceImpl.listRevisions((pressmark.v1.DocumentServiceProto.ListRevisionsRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListRevisionsResponse>) responseObserver);
          break;
        case METHODID_GET_PARSED_DOCUMENT:
          serviceImpl.getParsedDocument((pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ContentProto.ParsedDocument>) responseObserver);
          break;
        case METHODID_LIST_CHUNKS:
          serviceImpl.listChunks((pressmark.v1.DocumentServiceProto.ListChunksRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.ListChunksResponse>) responseObserver);
          break;
        case METHODID_DOWNLOAD:
          serviceImpl.download((pressmark.v1.DocumentServiceProto.DownloadRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.DocumentServiceProto.DownloadResponse>) responseObserver);
          break;
        case METHODID_GET_IMAGE:
          serviceImpl.getImage((pressmark.v1.DocumentServiceProto.GetImageRequest) request,
              (io.grpc.stub.StreamObserver<pressmark.v1.ContentProto.ImageContent>) responseObserver);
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
        case METHODID_UPLOAD:
          return (io.grpc.stub.StreamObserver<Req>) serviceImpl.upload(
              (io.grpc.stub.StreamObserver<pressmark.v1.JobProto.Job>) responseObserver);
        default:
          throw new AssertionError();
      }
    }
  }

  public static final io.grpc.ServerServiceDefinition bindService(AsyncService service) {
    return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
        .addMethod(
          getIngestMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.IngestRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_INGEST)))
        .addMethod(
          getBatchIngestMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.BatchIngestRequest,
              pressmark.v1.DocumentServiceProto.BatchIngestResponse>(
                service, METHODID_BATCH_INGEST)))
        .addMethod(
          getUploadMethod(),
          io.grpc.stub.ServerCalls.asyncClientStreamingCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.UploadRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_UPLOAD)))
        .addMethod(
          getUpdateDocumentMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.UpdateDocumentRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_UPDATE_DOCUMENT)))
        .addMethod(
          getDeleteMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.DeleteRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_DELETE)))
        .addMethod(
          getRollbackMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.RollbackRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_ROLLBACK)))
        .addMethod(
          getReprocessMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.ReprocessRequest,
              pressmark.v1.JobProto.Job>(
                service, METHODID_REPROCESS)))
        .addMethod(
          getGetDocumentMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.GetDocumentRequest,
              pressmark.v1.DocumentProto.Document>(
                service, METHODID_GET_DOCUMENT)))
        .addMethod(
          getListDocumentsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.ListDocumentsRequest,
              pressmark.v1.DocumentServiceProto.ListDocumentsResponse>(
                service, METHODID_LIST_DOCUMENTS)))
        .addMethod(
          getListRevisionsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.ListRevisionsRequest,
              pressmark.v1.DocumentServiceProto.ListRevisionsResponse>(
                service, METHODID_LIST_REVISIONS)))
        .addMethod(
          getGetParsedDocumentMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.GetParsedDocumentRequest,
              pressmark.v1.ContentProto.ParsedDocument>(
                service, METHODID_GET_PARSED_DOCUMENT)))
        .addMethod(
          getListChunksMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.ListChunksRequest,
              pressmark.v1.DocumentServiceProto.ListChunksResponse>(
                service, METHODID_LIST_CHUNKS)))
        .addMethod(
          getDownloadMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.DownloadRequest,
              pressmark.v1.DocumentServiceProto.DownloadResponse>(
                service, METHODID_DOWNLOAD)))
        .addMethod(
          getGetImageMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              pressmark.v1.DocumentServiceProto.GetImageRequest,
              pressmark.v1.ContentProto.ImageContent>(
                service, METHODID_GET_IMAGE)))
        .build();
  }

  private static abstract class DocumentServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    DocumentServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return pressmark.v1.DocumentServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("DocumentService");
    }
  }

  private static final class DocumentServiceFileDescriptorSupplier
      extends DocumentServiceBaseDescriptorSupplier {
    DocumentServiceFileDescriptorSupplier() {}
  }

  private static final class DocumentServiceMethodDescriptorSupplier
      extends DocumentServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    DocumentServiceMethodDescriptorSupplier(java.lang.String methodName) {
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
      synchronized (DocumentServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new DocumentServiceFileDescriptorSupplier())
              .addMethod(getIngestMethod())
              .addMethod(getBatchIngestMethod())
              .addMethod(getUploadMethod())
              .addMethod(getUpdateDocumentMethod())
              .addMethod(getDeleteMethod())
              .addMethod(getRollbackMethod())
              .addMethod(getReprocessMethod())
              .addMethod(getGetDocumentMethod())
              .addMethod(getListDocumentsMethod())
              .addMethod(getListRevisionsMethod())
              .addMethod(getGetParsedDocumentMethod())
              .addMethod(getListChunksMethod())
              .addMethod(getDownloadMethod())
              .addMethod(getGetImageMethod())
              .build();
        }
      }
    }
    return result;
  }
}
