# The site with PostgreSQL. Settings go into a file named .env: see docs/hosting.md.
services:
  site:
    build: .
    restart: unless-stopped
    ports:
      - "${LISTEN_ON:-127.0.0.1:8000}:8000"
    environment:
      DATABASE_URL: postgresql://blackjack@database/blackjack
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD into .env}
      BLACKJACK_URL: ${BLACKJACK_URL:-}
      BLACKJACK_SIGN_UP: ${BLACKJACK_SIGN_UP:-}
      BLACKJACK_INVITATION_CODE: ${BLACKJACK_INVITATION_CODE:-}
      BLACKJACK_SECRET_KEY: ${BLACKJACK_SECRET_KEY:-}
      BLACKJACK_BOTS: ${BLACKJACK_BOTS:-}
      BLACKJACK_USER_HEADER: ${BLACKJACK_USER_HEADER:-}
      BLACKJACK_TRUSTED_PROXIES: ${BLACKJACK_TRUSTED_PROXIES:-}
      BLACKJACK_METRICS_TOKEN: ${BLACKJACK_METRICS_TOKEN:-}
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD into .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens on its socket alone.
      test: pg_isready --host 127.0.0.1 --username blackjack
      interval: 5s
      retries: 20

volumes:
  database:
