# One machine: a server, two workers, PostgreSQL, Redis and an S3 server. See docs/operating.md.
name: veridict

x-veridict: &veridict
  build: ..
  image: veridict
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp] # Tesseract and LibreOffice work on clear copies here, so it stays off the disk.
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 40s
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
    s3: {condition: service_healthy}
  environment:
    VERIDICT_MASTER_KEY: ${VERIDICT_MASTER_KEY:?Make one with openssl rand -base64 32}
    VERIDICT_ADMIN_KEY: ${VERIDICT_ADMIN_KEY:?Make one with openssl rand -hex 32}
    VERIDICT_DATABASE_URL: postgresql://veridict:${STORAGE_PASSWORD:?Make one with openssl rand -hex 32}@postgres/veridict
    VERIDICT_REDIS_URL: redis://:${STORAGE_PASSWORD}@redis
    VERIDICT_S3_ENDPOINT: http://s3:8333
    VERIDICT_S3_BUCKET: veridict
    VERIDICT_S3_ACCESS_KEY_ID: veridict
    VERIDICT_S3_SECRET_ACCESS_KEY: ${STORAGE_PASSWORD}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
    interval: 15s
    start_period: 30s

services:
  server:
    <<: *veridict
    command: [serve, --no-worker]
    ports: ["127.0.0.1:8000:8000"] # Put TLS in front before opening it to others.

  worker:
    <<: *veridict
    command: [worker, --port, "8000"]
    deploy: {replicas: 2}

  postgres:
    image: postgres:15
    command: [postgres, -c, max_connections=200]
    restart: unless-stopped
    environment:
      POSTGRES_USER: veridict
      POSTGRES_PASSWORD: ${STORAGE_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 5s

  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${STORAGE_PASSWORD}"]

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -s3, -master.telemetry=false]
    environment:
      AWS_ACCESS_KEY_ID: veridict
      AWS_SECRET_ACCESS_KEY: ${STORAGE_PASSWORD}
    volumes: ["s3:/data"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://s3:8333/healthz"]
      interval: 5s
      start_period: 30s

volumes:
  postgres:
  s3:
