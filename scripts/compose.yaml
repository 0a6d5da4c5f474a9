# POSTGRES_PASSWORD=letters-and-digits docker compose --file scripts/compose.yaml up --detach
name: solitaire

services:
  site:
    build:
      context: ..
      dockerfile: scripts/Dockerfile
    pull_policy: build  # or an upgrade would run the old image
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      DATABASE_URL: postgresql://solitaire:${POSTGRES_PASSWORD:?Set it to letters and digits}@database/solitaire
      REDIS_URL: redis://redis
      # The port is published on loopback alone, so whatever calls comes through Docker's gateway.
      SOLITAIRE_TRUSTED_PROXIES: ${SOLITAIRE_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
      # These come from the shell, or from scripts/.env.
      SOLITAIRE_PUBLIC_URL:
      SOLITAIRE_SITE_NAME:
      SOLITAIRE_CONTACT:
      SOLITAIRE_ADMIN:
      SOLITAIRE_EMBEDDING:
      SOLITAIRE_RATE_LIMITS:
      SOLITAIRE_REQUEST_SECONDS:
      SOLITAIRE_HSTS_DAYS:
      SOLITAIRE_METRICS_TOKEN:
      SOLITAIRE_SOLVER_WORKERS:
      SOLITAIRE_WORK:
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
