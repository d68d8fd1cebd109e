flaprace_part(load fake_network load_report play server)
add_subdirectory(report)
add_subdirectory(app)
