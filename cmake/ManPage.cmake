# A script: writes PAGE from TEMPLATE, with @USAGE@ and @OPTIONS@ taken from PROGRAM --help.
cmake_minimum_required(VERSION 3.20)

execute_process(COMMAND "${PROGRAM}" --help OUTPUT_VARIABLE help OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\\" "\\e" help "${help}")
string(REPLACE "-" "\\-" help "${help}")
if(NOT help MATCHES "^Usage: (.*)\n\nOptions:(\n.*)$")
    message(FATAL_ERROR "${PROGRAM} --help does not have \"Usage:\" and then \"Options:\".")
endif()
set(USAGE "${CMAKE_MATCH_1}")
set(OPTIONS "${CMAKE_MATCH_2}")

# The usage keeps its columns. Its further lines were indented to clear the word "Usage:".
string(REPLACE "\n       flaprace" "\nflaprace" USAGE "${USAGE}")
string(REGEX REPLACE "\n  (\\\\-\\\\-[^ ]+) ([^ ]+) +" "\n.TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n\\\\&" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  (\\\\-\\\\-[^ ]+) +" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file("${TEMPLATE}" "${PAGE}" @ONLY)
