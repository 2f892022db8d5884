# The bot with PostgreSQL. Put DISCORD_TOKEN in .env, then:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
#   docker compose up -d --build
# The password becomes part of a URL, so keep it to letters and digits.
name: penguin

x-logging: &logging
  driver: local

services:
  bot:
    build: .
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put your bot's token in .env}
      DATABASE_URL: postgres://penguin:${POSTGRES_PASSWORD:?choose one and put it in .env}@database/penguin
      METRICS_HOST: 0.0.0.0
      METRICS_PORT: "9464"
      WEB_HOST: 0.0.0.0
      WEB_PORT: "8080"
    # Discord resets a token after 1,000 logins in a day, and Docker's own back-off allows more.
    # This keeps starts five minutes apart. A new container, as after editing .env, starts at once.
    command:
      - sh
      - -c
      - |
        if [ -n "$$(find /tmp -maxdepth 1 -name penguin-started -mmin -5)" ]; then
          echo "The last start was under five minutes ago: waiting five minutes."
          sleep 300
        fi
        touch /tmp/penguin-started
        exec penguin run
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:9464:9464
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:9464/health")
      timeout: 10s
      start_period: 1m
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: *logging
    depends_on:
      database:
        condition: service_healthy

  # HTTPS for the full-screen board. Put PUBLIC_URL and COMPOSE_PROFILES=web in .env.
  caddy:
    image: caddy:2
    profiles: [web]
    command: [caddy, reverse-proxy, --from, "${PUBLIC_URL:-}", --to, "bot:8080"]
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    restart: unless-stopped
    logging: *logging

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: penguin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one and put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=penguin]
      interval: 5s
      start_period: 1m
    restart: unless-stopped
    logging: *logging

volumes:
  certificates:
  database:
