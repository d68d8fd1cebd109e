flaprace_require(nats libnats)
flaprace_part(fleet_nats fleet_broker PkgConfig::nats)
