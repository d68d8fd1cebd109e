# A fleet on one host: a broker, the records service and two game nodes. docs/fleet.md has the rest.
# In this folder: copy example.env to .env, fill it in, and run: docker compose up -d

x-confined: &confined
  read_only: true
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true
  logging:
    driver: json-file
    options:
      max-size: 10m
      max-file: "5"

x-server: &server
  <<: *confined
  # The service "key" builds it. No registry is asked for that name, which anyone could publish.
  image: flaprace-server
  pull_policy: never
  restart: unless-stopped
  networks:
    - default
    - broker

x-settings: &settings
  FLAPRACE_NATS: nats://flaprace:${BROKER_PASSWORD:?Give the broker a password in .env}@broker:4222
  FLAPRACE_KEY_FILE: /key/server.key
  FLAPRACE_PUBLIC_ADDRESS: ${FLEET_HOST:?Give the name or address at which players reach this host in .env}:4757

x-game: &game
  <<: *server
  entrypoint: [sh, /drain_on_stop.sh, 10m]
  stop_grace_period: 10m30s
  # Compose stops them in the opposite order, so the nodes can still save while they drain.
  depends_on:
    - records

services:
  # Makes the key once, and exits. The others can only read it.
  key:
    <<: *confined
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    image: flaprace-server
    pull_policy: build
    entrypoint: [sh, -c, test -e /data/server.key || flaprace-server make-key /data/server.key]
    network_mode: none
    volumes:
      - key:/data

  broker:
    <<: *confined
    image: nats:2.10.27
    restart: unless-stopped
    user: "4757:4757"
    command: [--config, /etc/nats/nats.conf]
    environment:
      # NATS parses it as it does its file. Without the quotes, a password such as 12ab would be a bad number.
      BROKER_PASSWORD: '"${BROKER_PASSWORD}"'
    networks:
      - broker
    volumes:
      - ./nats.conf:/etc/nats/nats.conf:ro

  records:
    <<: *server
    depends_on:
      key:
        condition: service_completed_successfully
      broker:
        condition: service_started
    environment:
      <<: *settings
      FLAPRACE_ROLE: records
    ports:
      # The boards, health and metrics, for this host only.
      - "127.0.0.1:4758:4758/tcp"
    volumes:
      - records:/data
      - key:/key:ro
      - ../config:/etc/flaprace:ro

  # The fleet's link leads to this node, which sends players on to the others.
  game-1:
    <<: *game
    environment:
      <<: *settings
      FLAPRACE_ROLE: game
      FLAPRACE_NODE_NAME: game-1
      FLAPRACE_PORT: "4757"
      FLAPRACE_NODE_ADDRESS: ${FLEET_HOST}:4757
      FLAPRACE_NODE_URL: http://${FLEET_HOST}:4757
    ports:
      - "4757:4757/udp"
      - "4757:4757/tcp"
    volumes:
      - game-1:/data
      - key:/key:ro
      - ../config:/etc/flaprace:ro
      - ./drain_on_stop.sh:/drain_on_stop.sh:ro

  game-2:
    <<: *game
    environment:
      <<: *settings
      FLAPRACE_ROLE: game
      FLAPRACE_NODE_NAME: game-2
      FLAPRACE_PORT: "4857"
      FLAPRACE_NODE_ADDRESS: ${FLEET_HOST}:4857
      FLAPRACE_NODE_URL: http://${FLEET_HOST}:4857
    ports:
      - "4857:4857/udp"
      - "4857:4857/tcp"
    volumes:
      - game-2:/data
      - key:/key:ro
      - ../config:/etc/flaprace:ro
      - ./drain_on_stop.sh:/drain_on_stop.sh:ro

networks:
  broker:
    internal: true

volumes:
  key:
    name: flaprace-fleet-key
  records:
    name: flaprace-fleet-records
  game-1:
    name: flaprace-fleet-game-1
  game-2:
    name: flaprace-fleet-game-2
