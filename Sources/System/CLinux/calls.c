#define _GNU_SOURCE
#include "CLinux.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

void likeness_lower_thread_priority(void) {
  enum { who_is_thread = 1, best_effort_lowest = (2 << 13) | 7 };
  setpriority(PRIO_PROCESS, (id_t)syscall(SYS_gettid), 10);
  syscall(SYS_ioprio_set, who_is_thread, 0, best_effort_lowest);
}

int likeness_open_nameless(const char *directory, mode_t permissions) {
  return open(directory, O_TMPFILE | O_RDWR | O_CLOEXEC, permissions);
}

int likeness_rename_without_replacing(const char *from, const char *to) {
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
  if (errno != EINVAL) return -1;
  // Network file systems lack the flag.
  if (access(to, F_OK) != 0) return rename(from, to);
  errno = EEXIST;
  return -1;
}

static atomic_ullong noted_signals;
static volatile sig_atomic_t wake_up = -1;

static void note_signal(int number) {
  int saved = errno;
  noted_signals |= 1ull << number;
  eventfd_write(wake_up, 1);
  errno = saved;
}

void likeness_note_signal(int number, int event_descriptor) {
  wake_up = event_descriptor;
  sigaction(number, &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART}, NULL);
}

bool likeness_take_signal(int number) { return atomic_fetch_and(&noted_signals, ~(1ull << number)) >> number & 1; }
