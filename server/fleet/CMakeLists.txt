add_subdirectory(broker)
add_subdirectory(nats)
add_subdirectory(records)
flaprace_part(fleet server fleet_records)
