/* The running program itself. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* As "0.1.0". */
const char *process_version(void);

/* From now on an interrupt, a request to terminate or the terminal's closing only sets process_stop_requested().
 * Supervisors often send two, so a second changes nothing. */
void process_catch_stop(void);
bool process_stop_requested(void);

/* Those signals end the process again. POSIX only. */
void process_release_stop(void);

/* For a server, after process_catch_stop(): SIGHUP asks for a reload instead, which is true once. POSIX only. */
void process_catch_reload(void);
bool process_take_reload_request(void);

/* Past stdio, whose lock a blocked write would hold against the process's exit. */
void process_write_stderr(const char *text);

/* Whether a person is watching stderr, rather than a file or a pipe. */
bool process_has_terminal(void);

/* NAME=VALUE texts, ending in NULL. */
char *const *process_environment(void);

/* For telling an operator whose files they must be. False on a system that does not number its users. */
bool process_user_id(uint32_t *id);

/* Raises the limit on open files toward `wanted`, and returns the limit now in force. */
uint64_t process_raise_file_limit(uint64_t wanted);

/* These three are POSIX only. */
bool process_is_terminal(FILE *stream);
double process_cpu_seconds(void);
uint64_t process_resident_bytes(void); /* on a system with no /proc, the most that it has been */
