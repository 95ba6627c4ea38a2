"""OpenSearch and the blob store, as the rest of the service calls them."""
