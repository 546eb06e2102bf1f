# One node on SQLite, behind Caddy for https. Enough for a few tables.
# Point a name at this machine, and set DOMAIN and SHADOWLOG_ADMIN_KEY.
name: shadowlog

services:
  node:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      SHADOWLOG_ADMIN_KEY: ${SHADOWLOG_ADMIN_KEY:?}
      SHADOWLOG_PUBLIC_URL: https://${DOMAIN:?}
    volumes:
      - data:/data

  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?}
      NODES: node:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [node]

volumes:
  data:
  certificates:
