// Preloaded into the browser under test. The file that REST_SIGN names exists while the browser waits for its terminal
// and has nothing planned.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

// In milliseconds. The browser plans its redraws and rescans a second ahead at most. Longer time limits are for giving up.
#define LONGEST_PLAN 2000

int poll(struct pollfd *watched, nfds_t count, int timeout) {
  __typeof__(&poll) real = dlsym(RTLD_NEXT, "poll");
  const char *sign = getenv("REST_SIGN");
  int has_no_plan = timeout < 0 || timeout > LONGEST_PLAN;
  if (!sign || !has_no_plan || count == 0 || watched[0].fd != STDIN_FILENO) return real(watched, count, timeout);
  close(open(sign, O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  int result = real(watched, count, timeout), cause = errno;
  unlink(sign);
  errno = cause;
  return result;
}
