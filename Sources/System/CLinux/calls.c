#define _GNU_SOURCE
#include "CLinux.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

void likeness_lower_thread_priority(void) {
  enum { who_is_thread = 1, best_effort_lowest = (2 << 13) | 7 };
  setpriority(PRIO_PROCESS, (id_t)syscall(SYS_gettid), 10);
  syscall(SYS_ioprio_set, who_is_thread, 0, best_effort_lowest);
}

int likeness_allowed_processors(void) {
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

static atomic_bool is_allocator_tuned;

void likeness_tune_allocator(void) {
  // A 12-megapixel photo that is decoded at half its size, for small faces, stays below this threshold.
  mallopt(M_MMAP_THRESHOLD, 10 << 20);
  is_allocator_tuned = true;
  likeness_keep_freed_memory(true);
}

void likeness_keep_freed_memory(bool keeps) {
  if (is_allocator_tuned) mallopt(M_TRIM_THRESHOLD, keeps ? 32 << 20 : 128 << 10);
}

void likeness_trim_memory(void) { malloc_trim(0); }

int likeness_open_nameless(const char *directory, mode_t permissions) {
  return open(directory, O_TMPFILE | O_RDWR | O_CLOEXEC, permissions);
}

int likeness_rename_without_replacing(const char *from, const char *to) {
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
  if (errno != EINVAL) return -1;
  // Network file systems do not support RENAME_NOREPLACE.
  if (access(to, F_OK) != 0) return rename(from, to);
  errno = EEXIST;
  return -1;
}

int likeness_make_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

// posix_spawn has no way to ask for the signal. Between fork and exec, only calls that are safe in a handler are made.
pid_t likeness_spawn_bound(char *const arguments[], int output) {
  pid_t parent = getpid();
  pid_t child = fork();
  if (child != 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(127);
  setpgid(0, 0);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  dup2(nothing, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(nothing, STDERR_FILENO);
  execv(arguments[0], arguments);
  _exit(127);
}

bool likeness_is_remote(const char *path) {
  enum { nfs = 0x6969, smb = 0x517B, fuse = 0x65735546, plan9 = 0x01021997, ceph = 0x00C36400 };
  const unsigned cifs = 0xFF534D42, smb2 = 0xFE534D42;
  struct statfs info;
  if (statfs(path, &info) != 0) return false;
  unsigned type = (unsigned)info.f_type;
  return type == nfs || type == smb || type == fuse || type == plan9 || type == ceph || type == cifs || type == smb2;
}

bool likeness_matches(const char *pattern, const char *name) { return fnmatch(pattern, name, FNM_CASEFOLD) == 0; }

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
