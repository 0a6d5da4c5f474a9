# POSTGRES_PASSWORD=letters-and-digits docker compose --file scripts/compose.yaml up --detach
name: solitaire

services:
  site:
    build:
      context: ..
      dockerfile: scripts/Dockerfile
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      DATABASE_URL: postgresql://solitaire:${POSTGRES_PASSWORD:?Set it to letters and digits}@database/solitaire
      REDIS_URL: redis://redis
      SOLITAIRE_PUBLIC_URL: ${SOLITAIRE_PUBLIC_URL:-}
      SOLITAIRE_TRUSTED_PROXIES: ${SOLITAIRE_TRUSTED_PROXIES:-}
      SOLITAIRE_CONTACT: ${SOLITAIRE_CONTACT:-}
    ports: ["127.0.0.1:8000:8000"]
    read_only: true
    tmpfs: [/tmp]
    volumes: [data:/var/lib/solitaire, solver:/var/cache/solitaire]
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    depends_on:
      database: { condition: service_healthy }
      redis: { condition: service_started }

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: solitaire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, solitaire]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  data:
  database:
  solver:
