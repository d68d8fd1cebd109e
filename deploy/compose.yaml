# In this folder or the one above: docker compose up -d
# The settings are in config/server.ini, https.env adds HTTPS, and docs/hosting.md has the rest.
services:
  flaprace:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: flaprace-server
    # Or Compose would first ask a registry for that name, which anyone could publish.
    pull_policy: build
    restart: unless-stopped
    ports:
      - "4757:4757/udp"
      # With "workers = 4" in server.ini, publish a port for each, in place of the line above:
      # - "4757-4760:4757-4760/udp"
      # The game for browsers.
      - "4757:4757/tcp"
      # The boards, health and metrics, for this host only.
      - "127.0.0.1:4758:4758/tcp"
    volumes:
      - data:/data
      # The folder and not the file, which an editor would replace and the container then no longer see.
      - ./config:/etc/flaprace:ro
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

volumes:
  data:
    name: flaprace-data
