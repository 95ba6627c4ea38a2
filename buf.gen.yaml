# Run by `make clients`, which fetches the plugins.
version: v2
clean: true
inputs:
  - directory: protos
    paths: [protos/pressmark]
    # The server checks every request, so the packages need not depend on protovalidate.
    exclude_types: [buf.validate.field, buf.validate.message, buf.validate.oneof]
managed:
  enabled: true
  override:
    - { file_option: go_package, path: pressmark, value: "pressmark/v1;pressmarkv1" }
    - { file_option: java_package, path: pressmark, value: pressmark.v1 }
    - { file_option: java_multiple_files, path: pressmark, value: false }
plugins:
  - local: [go, -C, clients/go, tool, protoc-gen-go]
    out: clients/go/v1
    opt: module=pressmark/v1
  - local: [go, -C, clients/go, tool, protoc-gen-go-grpc]
    out: clients/go/v1
    opt: module=pressmark/v1
  - protoc_builtin: java
    protoc_path: clients/java/target/plugins/protoc.exe
    out: clients/java/src/generated
  - local: clients/java/target/plugins/protoc-gen-grpc-java.exe
    out: clients/java/src/generated
  - local: clients/typescript/node_modules/.bin/protoc-gen-es
    out: clients/typescript/src/generated
    opt: [target=ts, import_extension=js]
