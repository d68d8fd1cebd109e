# What `cpack` makes: flaprace.deb and flaprace-server.deb, for the system that builds them.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Flaprace maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "online Flappy Bird racer")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                                WORLD_READ WORLD_EXECUTE)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# As in flaprace_0.2.0-debian12_amd64.deb: a package needs the libraries of the release that built it.
cmake_host_system_information(RESULT distribution QUERY DISTRIB_ID)
cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_ID)
string(REGEX REPLACE "[^a-z0-9.]" "" CPACK_DEBIAN_PACKAGE_RELEASE "${distribution}${release}")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Libraries are read off the programs, so only what symbols do not show is listed by hand.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(sqlite "libsqlite3-0 (>= 3.37)")

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME flaprace)
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS
    "${sqlite}, fonts-quicksand, fonts-dejavu-core, fonts-droid-fallback, fonts-nanum, fonts-noto-color-emoji")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "libgl1, hicolor-icon-theme, desktop-file-utils")
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game: race friends, strangers and bots through the same pipes.")

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME flaprace-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "${sqlite}, passwd")
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server: rooms, leaderboards and the game for browsers, with a systemd unit.")
foreach(file conffiles postinst prerm postrm)
    list(APPEND CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA "${PROJECT_SOURCE_DIR}/deploy/debian/${file}")
endforeach()

# Only the package writes outside the prefix, where dpkg keeps an operator's changes across upgrades.
install(FILES "${PROJECT_SOURCE_DIR}/deploy/config/server.ini" DESTINATION /etc/flaprace COMPONENT etc EXCLUDE_FROM_ALL)
set(CPACK_COMPONENT_ETC_GROUP server)
set(CPACK_COMPONENT_SERVER_GROUP server)

include(CPack)
