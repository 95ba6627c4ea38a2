# Pressmark and an OpenSearch on one machine, reachable from that machine alone. See docs/cluster.md.
name: pressmark

x-password: &password ${OPENSEARCH_PASSWORD:?set it to a long random password with both cases, a digit and a symbol}

services:
  pressmark:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [up, --listen, "0.0.0.0:7373"]
    environment:
      PRESSMARK_DATA: /var/lib/pressmark
      PRESSMARK_OPENSEARCH_URL: http://opensearch:9200
      PRESSMARK_OPENSEARCH_USERNAME: admin
      PRESSMARK_OPENSEARCH_PASSWORD: *password
      PRESSMARK_CONSOLE_LISTEN: "0.0.0.0:7380"
      PRESSMARK_CONSOLE_URL: http://localhost:7380
      # Nothing leaves this machine. Give it a certificate before you publish a port on another address.
      PRESSMARK_ALLOW_PLAINTEXT: "true"
    ports:
      - 127.0.0.1:7373:7373
      - 127.0.0.1:7380:7380
    networks: [default, search]
    volumes:
      - data:/var/lib/pressmark
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 35s
    restart: unless-stopped
    depends_on:
      opensearch:
        condition: service_healthy

  opensearch:
    image: opensearchproject/opensearch:3.5.0
    environment:
      discovery.type: single-node
      plugins.security.ssl.http.enabled: "false"
      OPENSEARCH_INITIAL_ADMIN_PASSWORD: *password
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
    networks: [search]
    volumes:
      - index:/usr/share/opensearch/data
    healthcheck:
      test: curl -fsu "admin:$$OPENSEARCH_INITIAL_ADMIN_PASSWORD" "localhost:9200/_cluster/health?wait_for_status=yellow"
      interval: 10s
      start_period: 3m
    restart: unless-stopped

networks:
  search:
    internal: true

volumes:
  data:
  index:
