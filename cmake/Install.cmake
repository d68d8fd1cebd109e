# What `cmake --install` puts where, in two components: client and server.

include(GNUInstallDirs)
set(deploy "${PROJECT_SOURCE_DIR}/deploy")

# Installs a program with its man page, which is deploy/man/PROGRAM.6.in filled in from the program's own --help.
function(flaprace_install_program program component)
    install(TARGETS ${program} COMPONENT ${component})
    if(CMAKE_CROSSCOMPILING OR NOT UNIX)
        return()
    endif()
    set(template "${deploy}/man/${program}.6.in")
    set(script "${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake")
    set(page "${PROJECT_BINARY_DIR}/man/${program}.6")
    add_custom_command(OUTPUT "${page}.gz" BYPRODUCTS "${page}"
                       COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${program}>" "-DTEMPLATE=${template}"
                               "-DPAGE=${page}" -DVERSION=${PROJECT_VERSION} -P "${script}"
                       COMMAND gzip -9 --no-name --keep --force "${page}"
                       DEPENDS ${program} "${template}" "${script}" VERBATIM)
    add_custom_target(${program}-man ALL DEPENDS "${page}.gz")
    install(FILES "${page}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" COMPONENT ${component})
endfunction()

# Installs the browser client, if `./dev web --build` has made it, where the program looks for it.
function(flaprace_install_page program component)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/build/web/page" DESTINATION share/${program} COMPONENT ${component} OPTIONAL)
endfunction()

flaprace_install_program(flaprace-server server)
flaprace_install_page(flaprace-server server)
install(FILES "${deploy}/config/server.ini" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/flaprace-server" COMPONENT server)
install(DIRECTORY "${deploy}/monitoring" DESTINATION "${CMAKE_INSTALL_DATADIR}/flaprace-server" COMPONENT server)
# systemd looks in lib, whatever the system calls its folder of libraries.
install(FILES "${deploy}/flaprace-server.service" DESTINATION lib/systemd/system COMPONENT server)

if(FLAPRACE_CLIENT)
    flaprace_install_program(flaprace client)
    flaprace_install_page(flaprace client)
    # The game finds its art relative to itself, in ../share/flaprace.
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/assets/" DESTINATION share/flaprace COMPONENT client)
    install(FILES "${deploy}/flaprace.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT client)
    install(FILES "${PROJECT_SOURCE_DIR}/assets/icon.svg" RENAME flaprace.svg
            DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT client)
endif()
