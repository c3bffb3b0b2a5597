# `docker compose up` builds and runs the production server and the browser's game. Only their
# ports are published, and on loopback unless the environment says otherwise.

name: set3d

x-nakama-image: &nakama-image
  build:
    context: ..
    dockerfile: nakama/Dockerfile

services:
  secrets:
    <<: *nakama-image
    command: ["/set3d/secrets.sh"]
    healthcheck:
      disable: true
    network_mode: none
    volumes:
      - secrets:/secrets

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    depends_on:
      secrets:
        condition: service_completed_successfully
    environment:
      POSTGRES_DB: nakama
      POSTGRES_PASSWORD_FILE: /secrets/database
    # Nakama opens up to 100 connections, which is all that PostgreSQL allows by default.
    command: ["postgres", "-c", "max_connections=120"]
    healthcheck:
      # Over TCP, which is closed while the database is first being made.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "postgres"]
      interval: 2s
      retries: 30
    volumes:
      - secrets:/secrets:ro
      - database:/var/lib/postgresql/data

  nakama:
    <<: *nakama-image
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      SERVER_KEY: ${SET3D_SERVER_KEY:-defaultkey}
      BUNDLE_ID: ${SET3D_BUNDLE_ID:-}
      SANDBOX: ${SET3D_SANDBOX:-}
      MAX_DISK: ${SET3D_MAX_DISK:-}
      APPLE_SHARED_SECRET: ${SET3D_APPLE_SHARED_SECRET:-}
      GOOGLE_CLIENT_EMAIL: ${SET3D_GOOGLE_CLIENT_EMAIL:-}
      GOOGLE_PRIVATE_KEY: ${SET3D_GOOGLE_PRIVATE_KEY:-}
    healthcheck:
      test: ["CMD", "/nakama/nakama", "healthcheck"]
      interval: 5s
      retries: 24
    ports:
      - ${SET3D_LISTEN:-127.0.0.1:7350}:7350
    ulimits:
      nofile: 65536
    volumes:
      - secrets:/secrets:ro

  caddy:
    build:
      context: ..
      dockerfile: nakama/site.Dockerfile
      args:
        SITE_URL: ${SET3D_DOMAIN:+https://}${SET3D_DOMAIN:-}
    restart: unless-stopped
    depends_on:
      - nakama
    environment:
      SITE_ADDRESS: ${SET3D_DOMAIN:-:80}
    ports:
      - ${SET3D_HTTP:-127.0.0.1:7380}:80
      - ${SET3D_HTTPS:-127.0.0.1:7443}:443
    volumes:
      - certificates:/data

volumes:
  certificates:
  database:
  secrets:
