version: v2
modules:
  - path: protos
  - path: services
lint:
  use: [STANDARD, COMMENT_ENUM, COMMENT_MESSAGE, COMMENT_RPC, COMMENT_SERVICE]
  # Google's AIPs return the resource itself, where buf wants a wrapper for each RPC.
  except: [RPC_REQUEST_RESPONSE_UNIQUE, RPC_RESPONSE_STANDARD_NAME]
  # protovalidate's own schema (Apache-2.0), kept here so that `protoc -I protos` needs no network.
  ignore: [protos/buf]
breaking:
  use: [FILE]
  ignore: [protos/buf]
