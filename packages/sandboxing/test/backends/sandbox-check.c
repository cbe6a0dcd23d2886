// Takes the place of macOS's sandbox_check. The stand-in for sandbox-exec turns a command's mark into a limit on its
// processor time. Like a profile, that limit passes to every descendant and cannot be lifted.
#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

int sandbox_check(int pid, const char *operation, int filter, ...) {
  va_list rest;
  va_start(rest, filter);
  const char *name = va_arg(rest, const char *);
  va_end(rest);
  struct rlimit limit;
  if (strcmp(operation, "mach-lookup") || filter != 0x40000002 || prlimit(pid, RLIMIT_CPU, NULL, &limit)) return -1;
  if (limit.rlim_max == RLIM_INFINITY) return 0;
  unsigned number = 0;
  sscanf(name, "CODEX_JOB_%7x", &number);
  return strlen(name) != 26 || limit.rlim_max != 0x10000000 + number;
}
