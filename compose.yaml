# Lets `docker compose up -d` work from here too. The service is in deploy/compose.yaml.
services:
  flaprace:
    extends:
      file: deploy/compose.yaml
      service: flaprace

volumes:
  data:
    name: flaprace-data
