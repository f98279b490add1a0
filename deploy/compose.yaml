# POSTGRES_PASSWORD=$(openssl rand -hex 24) belongs in a file named .env beside this one.
services:
  newsnav:
    build: ..
    restart: unless-stopped
    init: true
    ports:
      - "8000:8000"
    environment:
      NEWSNAV_DATABASE_URL: postgresql://newsnav:${POSTGRES_PASSWORD:?set it in .env}@database/newsnav
      TZ: ${TZ:-UTC}
    volumes:
      - home:/var/lib/newsnav
    stop_grace_period: 20s
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: newsnav
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "newsnav"]
      interval: 5s

volumes:
  home:
  database:
