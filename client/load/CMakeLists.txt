flaprace_part(load fake_network gateway load_report play)
add_subdirectory(report)
add_subdirectory(app)
