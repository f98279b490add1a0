# These belong in a file named .env beside this one:
#   POSTGRES_PASSWORD=...            required, such as the output of `openssl rand -hex 24`
#   TZ=Europe/London                 your time zone, which decides what "today" and "yesterday" mean
#   WYOMING_ADDRESS=0.0.0.0:10700    turns on the service for Home Assistant, which has no authentication
services:
  newsnav:
    build: ..
    restart: unless-stopped
    init: true
    ports:
      - "8000:8000"
      - "${WYOMING_ADDRESS:-127.0.0.1:}:10700"
    environment:
      NEWSNAV_DATABASE_URL: postgresql://newsnav:${POSTGRES_PASSWORD:?set it in .env}@database/newsnav
      NEWSNAV_WYOMING_HOST: 0.0.0.0
      NEWSNAV_WYOMING_PORT: ${WYOMING_ADDRESS:+10700}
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
