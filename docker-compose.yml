# `docker compose up` serves http://127.0.0.1:8080. See docs/operators/server.md.
name: ddiboard

services:
  ddiboard:
    build: .
    environment:
      DATABASE_URL: postgres://ddiboard@postgres/ddiboard?sslmode=disable
      PGPASSFILE: /secrets/pgpass
      TMPDIR: /data # waiting uploads belong on a disk, and /tmp is in memory
      DDIBOARD_PUBLISHED_ADDR: ${DDIBOARD_PUBLISH:-127.0.0.1:8080}
      DDIBOARD_CORPORA: ${DDIBOARD_CORPORA:+/corpora}
      # These are passed on if they are set.
      DDIBOARD_OFFLINE:
      DDIBOARD_PUBLIC_URL:
      DDIBOARD_SMTP_URL:
      DDIBOARD_MAIL_FROM:
      DDIBOARD_TRUSTED_PROXIES:
      DDIBOARD_BASELINES:
      DDIBOARD_OIDC_ISSUER:
      DDIBOARD_OIDC_CLIENT_ID:
      DDIBOARD_OIDC_CLIENT_SECRET:
      DDIBOARD_OIDC_NAME:
      DDIBOARD_OIDC_ONLY:
    ports:
      - ${DDIBOARD_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - archives:/data
      # The host's folder of the official archives. Its path must begin with / or ./, or it names a volume.
      - ${DDIBOARD_CORPORA:-no-corpora}:/corpora:ro
      - secrets:/secrets:ro
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 40s # requests get 25 s to finish
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: ddiboard
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      password:
        condition: service_completed_successfully
    healthcheck:
      # Over TCP, since the server that first fills the volume listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ddiboard]
      interval: 3s
      retries: 20
    restart: unless-stopped

  # Makes the database's password at the first start. Only these three services see the volume.
  password:
    image: alpine:3.22
    network_mode: none
    volumes:
      - secrets:/secrets
    command:
      - sh
      - -ec
      - |
        cd /secrets
        if [ ! -s password ]; then
          head -c 32 /dev/urandom | sha256sum | cut -c 1-64 > password.new
          mv password.new password
        fi
        echo "*:*:*:ddiboard:$$(cat password)" > pgpass
        chmod 444 password pgpass

volumes:
  archives:
  database:
  no-corpora: # stays empty: Compose cannot leave a mount out
  secrets:
