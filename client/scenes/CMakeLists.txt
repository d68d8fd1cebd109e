pkg_check_modules(client_inih REQUIRED IMPORTED_TARGET GLOBAL inih)
flaprace_part(scenes play view PkgConfig::client_inih)
