# Each script is given the build folder. They are slow, or need tools that only `./dev test --all` installs.
file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    string(REGEX REPLACE "_test$" "" name "deploy_${name}")
    add_test(NAME ${name} COMMAND bash "${script}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 1200 LABELS "deploy;slow" SKIP_RETURN_CODE 77)
endforeach()

# It goes first, so that other tests run while it fetches the Debian that deploy_packages would only wait for.
set_tests_properties(deploy_image PROPERTIES COST 1000)
