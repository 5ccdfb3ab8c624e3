# Stowage on one EventStoreDB node, for this machine only: the node has no authentication.
# KurrentDB is EventStoreDB's name since version 25. docs/deployment.md has the rest.
name: stowage

services:
  stowage:
    build: .
    init: true
    environment:
      STOWAGE_STORE: esdb://eventstoredb:2113?tls=false
      STOWAGE_API_KEYS:
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - stowage-data:/data
    depends_on:
      eventstoredb:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

  eventstoredb:
    image: kurrentplatform/kurrentdb:26.0.3
    environment:
      KURRENTDB_CLUSTER_SIZE: '1'
      KURRENTDB_INSECURE: 'true'
      KURRENTDB_RUN_PROJECTIONS: None
      KURRENTDB_TELEMETRY_OPTOUT: 'true'
      KURRENTDB_ENABLE_ATOM_PUB_OVER_HTTP: 'true'
    ports:
      - 127.0.0.1:2113:2113
    volumes:
      - eventstoredb-data:/var/lib/kurrentdb
    healthcheck:
      test: [CMD, curl, --fail, --silent, http://127.0.0.1:2113/health/live]
      interval: 5s
      timeout: 3s
      start_period: 60s
    restart: unless-stopped

volumes:
  stowage-data:
  eventstoredb-data:
