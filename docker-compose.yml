# The team deployment. Copy .env.example to .env first; docs/deployment.md has the steps.
name: conflict-checker

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    DATA_DIR: /data
    DATABASE_URL: postgres://checker@postgres/checker
    # Outside the URL, a password needs no escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set it in .env to a long random value}
    CELERY_BROKER_URL: redis://redis/0
    SECRET_KEY: ${SECRET_KEY:?Set it in .env to a long random value}
    LOG_LEVEL: ${LOG_LEVEL:-info}
    # Not under /data, which the containers share.
    HEARTBEAT_FILE: /tmp/heartbeat
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-heartbeat: &heartbeat
  test: [CMD-SHELL, 'find "$$HEARTBEAT_FILE" -mmin -1 | grep -q .']
  interval: 10s
  start_period: 1m

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: checker
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers only on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=checker]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing is saved: the scheduler's sweep resends lost messages from the database.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *app
    command: conflict-checker manage migrate --no-input
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    # Four times a worker's share, so that a large job does not starve the viewer's tiles.
    cpu_shares: 4096
    ports:
      - ${WEB_ADDRESS:-127.0.0.1:8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  pdf-worker:
    <<: *app
    command: >-
      celery --quiet --app conflict_checker.celery worker --without-gossip --without-mingle
      --queues=pdf --concurrency=${PDF_PROCESSES:-2}
    healthcheck: *heartbeat
    stop_grace_period: 1m

  model-worker:
    <<: *app
    command: >-
      celery --quiet --app conflict_checker.celery worker --without-gossip --without-mingle
      --queues=model --concurrency=${MODEL_PROCESSES:-2}
    healthcheck: *heartbeat
    stop_grace_period: 1m

  scheduler:
    <<: *app
    # A fixed name keeps Compose from starting a second one.
    container_name: conflict-checker-scheduler
    command: celery --quiet --app conflict_checker.celery beat --scheduler=celery.beat:Scheduler
    healthcheck: *heartbeat

volumes:
  data:
  postgres:
