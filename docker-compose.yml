# docker compose up          one server on port 8000 of every address, with its data on a volume
# docker compose up caddy    the "https" profile: the same on https://$SPIDER_DOMAIN
# docker compose up proxy    the "cluster" profile: two nodes, PostgreSQL, Valkey, nginx; port 8080
#
# Settings go in a file named .env beside this one; docs/hosts/configuration.md lists them.
# It needs Compose 2.30 or later.

x-spider: &spider
  build: .
  env_file:
    - deploy/shell.env
    # Raw, because Compose would take a $ in an access code for a variable and drop what follows.
    - { path: .env, format: raw, required: false }
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: &many-sockets
    nofile: { soft: 65536, hard: 65536 }
  logging: &bounded-log
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

# The ports below and the proxies rely on this address inside a container.
x-address: &address
  SPIDER_HOST: 0.0.0.0
  SPIDER_PORT: "8000"

# For a server that publishes no port. Only its proxy reaches it from outside, and the proxy
# writes the X-Forwarded headers itself. Other containers may read its metrics.
x-behind-proxy: &behind-proxy
  <<: *address
  SPIDER_TRUSTED_PROXIES: "*"
  SPIDER_METRICS_FROM: 0.0.0.0/0,::/0

x-node: &node
  <<: *spider
  profiles: [cluster]
  environment:
    <<: *behind-proxy
    SPIDER_STORE: postgresql://spider@postgres/spider
    SPIDER_BUS: redis://broker:6379
    PGPASSWORD: ${POSTGRES_PASSWORD:-spider}
  depends_on:
    postgres: { condition: service_healthy }
    broker: { condition: service_started }

services:
  spider:
    <<: *spider
    ports: ["${SPIDER_PUBLISH:-8000}:8000"]
    environment: *address
    volumes: ["data:/data"]

  # The same server and data, with no port of its own: only Caddy reaches it.
  backend:
    <<: *spider
    profiles: [https]
    environment: *behind-proxy
    volumes: ["data:/data"]

  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      - SPIDER_DOMAIN=${SPIDER_DOMAIN:-localhost}
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    ulimits: *many-sockets
    logging: *bounded-log
    depends_on:
      backend: { condition: service_healthy }

  node1: *node
  node2: *node

  postgres:
    image: postgres:15-bookworm
    profiles: [cluster]
    restart: unless-stopped
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-spider}
    healthcheck:
      # Over TCP, because the image first runs a private server to set itself up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spider]
      interval: 2s
      retries: 30
    volumes: ["postgres:/var/lib/postgresql/data"]
    logging: *bounded-log

  broker:
    image: valkey/valkey:8-alpine
    profiles: [cluster]
    restart: unless-stopped
    # It only passes news between the nodes, and publishes no port.
    command: [valkey-server, --save, ""]
    logging: *bounded-log

  proxy:
    image: nginx:stable-alpine
    profiles: [cluster]
    restart: unless-stopped
    # The image's own signal would wait for every socket to end.
    stop_signal: SIGTERM
    ports: ["${SPIDER_CLUSTER_PUBLISH:-8080}:8080"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    ulimits: *many-sockets
    logging: *bounded-log
    depends_on:
      node1: { condition: service_healthy }
      node2: { condition: service_healthy }

volumes:
  certificates:
  data:
  postgres:
