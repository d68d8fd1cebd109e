# Adds HTTPS to compose.yaml, with Caddy in front of the server. https.env turns it on.
services:
  flaprace:
    environment:
      FLAPRACE_PUBLIC_ADDRESS: ${FLAPRACE_DOMAIN:?Give your domain in .env}
      FLAPRACE_PUBLIC_URL: https://${FLAPRACE_DOMAIN}
      # Caddy alone, and not its whole network: Docker can make visitors seem to come from the network's first address.
      FLAPRACE_TRUSTED_PROXIES: &caddy_address 10.47.57.14
    networks:
      - proxy

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      FLAPRACE_DOMAIN: ${FLAPRACE_DOMAIN}
    networks:
      proxy:
        ipv4_address: *caddy_address
    ports:
      - "80:80/tcp"
      - "443:443/tcp"
      - "443:443/udp"
    volumes:
      - certificates:/data
      - ./caddy:/etc/caddy:ro
    read_only: true
    tmpfs:
      - /config
    cap_drop:
      - ALL
    cap_add:
      - NET_BIND_SERVICE
    security_opt:
      - no-new-privileges:true
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "5"

networks:
  proxy:
    ipam:
      config:
        - subnet: 10.47.57.0/28

volumes:
  certificates:
    name: flaprace-certificates
