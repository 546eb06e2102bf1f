# Two nodes on PostgreSQL and Redis, behind Caddy for TLS.
# Set SHADOWLOG_ADMIN_KEY, POSTGRES_PASSWORD (letters and digits, since it goes in a URL) and DOMAIN.
name: shadowlog

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  environment:
    SHADOWLOG_DATABASE: postgresql://shadowlog:${POSTGRES_PASSWORD:?}@postgres/shadowlog
    SHADOWLOG_REDIS: redis://redis
    SHADOWLOG_ADMIN_KEY: ${SHADOWLOG_ADMIN_KEY:?}
    SHADOWLOG_PUBLIC_URL: https://${DOMAIN:-localhost}
  ulimits:
    nofile: 65536
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:16-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: shadowlog
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=shadowlog]
      interval: 2s
      retries: 30

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]

  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [node1, node2]

volumes:
  postgres:
  certificates:
