// Preloaded into the program under test, to make faults happen at exact moments. Each is chosen by a variable:
//
//   FAULT_KILL_AT=N       SIGKILL in place of the Nth change to a file
//   FAULT_FULL_AT=N       from the Nth change on, every write finds the disk full
//   FAULT_COUNT=1         print the number of changes on exit
//   FAULT_JPEG_SIZE=N     decoding a JPEG of N bytes raises FAULT_SIGNAL
//   FAULT_UNPRIVILEGED=1  permissions hold even for root
//   FAULT_LOG_OPEN=1      print each path that is opened
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static atomic_long changes;

static long setting(const char *name) {
  const char *text = getenv(name);
  return text ? atol(text) : 0;
}

// Returns whether the disk is full.
static int note_change(void) {
  long number = ++changes, full = setting("FAULT_FULL_AT");
  if (number == setting("FAULT_KILL_AT")) raise(SIGKILL);
  return full && number >= full;
}

ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t offset) {
  if (!note_change()) return syscall(SYS_pwrite64, file, bytes, count, offset);
  errno = ENOSPC;
  return -1;
}

ssize_t pwrite(int file, const void *bytes, size_t count, off_t offset) { return pwrite64(file, bytes, count, offset); }
int unlink(const char *path) { return note_change(), REAL(unlink)(path); }
int remove(const char *path) { return note_change(), REAL(remove)(path); }
int rename(const char *from, const char *to) { return note_change(), REAL(rename)(from, to); }

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  if (setting("FAULT_LOG_OPEN")) dprintf(2, "open %s\n", path);
  return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

int tjDecompress2(void *handle, const unsigned char *jpeg, unsigned long size, unsigned char *pixels, int width, int pitch,
                  int height, int format, int flags) {
  if ((long)size == setting("FAULT_JPEG_SIZE")) raise(setting("FAULT_SIGNAL"));
  if (setting("FAULT_LOG_OPEN")) dprintf(2, "decode %lu\n", size);
  return REAL(tjDecompress2)(handle, jpeg, size, pixels, width, pitch, height, format, flags);
}

__attribute__((constructor)) static void start(void) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct none[2] = {0};
  if (setting("FAULT_UNPRIVILEGED")) syscall(SYS_capset, &header, none);
}

__attribute__((destructor)) static void finish(void) {
  if (setting("FAULT_COUNT")) dprintf(2, "changes=%ld\n", (long)changes);
}
