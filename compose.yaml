# Lets `docker compose up -d` work from here too. The service is in deploy/compose.yaml.
services:
  flaprace:
    extends:
      file: deploy/compose.yaml
      service: flaprace
    # Compose 1 does not inherit this.
    pull_policy: build

volumes:
  data:
    name: flaprace-data
