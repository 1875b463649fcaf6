// Preloaded into the program under test, to make faults happen at exact moments. Each is chosen by a variable:
//
//   FAULT_KILL_AT=N       SIGKILL in place of the Nth change to a file
//   FAULT_FULL_AT=N       from the Nth change on, every write finds the disk full
//   FAULT_FULL_IN=TEXT    every write to a file whose path holds TEXT finds the disk full
//   FAULT_COUNT=1         print the number of changes on exit
//   FAULT_JPEG_SIZE=N     decoding a JPEG of N bytes raises FAULT_SIGNAL, or with FAULT_HANG=1 never ends
//   FAULT_UNPRIVILEGED=1  permissions hold even for root
//   FAULT_LOG_OPEN=1      print each path that is opened, each decode of a JPEG, and each content hash
//   FAULT_READ_OF=TEXT    reading a file whose path holds TEXT fails with the errno FAULT_READ_ERROR
//   FAULT_READ_DELAY=N    with FAULT_READ_OF, each such read takes N milliseconds longer, and then succeeds
//   FAULT_MOUNT=TEXT      every path that holds TEXT is on a device of its own
//   FAULT_HUNG_MOUNT=TEXT resolving a path that holds TEXT makes the file FAULT_HUNG_SIGN, and never ends
//   FAULT_NFS=1           every file system is NFS
//   FAULT_NO_CODECS=1     libheif and FFmpeg have no decoders
//   FAULT_IN_CLEANUP=1    a library's exit handler crashes, as one may that frees what another thread still uses
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <libheif/heif.h>
#include <linux/capability.h>
#include <linux/magic.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static atomic_long changes;

static long setting(const char *name) {
  const char *text = getenv(name);
  return text ? atol(text) : 0;
}

// Whether the path of the open file holds the text of this variable.
static int is_named(int file, const char *variable) {
  const char *text = getenv(variable);
  if (!text) return 0;
  char link[32];
  char path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  return readlink(link, path, sizeof path - 1) > 0 && strstr(path, text);
}

// Returns whether the disk is full.
static int note_change(void) {
  long number = ++changes, full = setting("FAULT_FULL_AT");
  if (number == setting("FAULT_KILL_AT")) raise(SIGKILL);
  return full && number >= full;
}

ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t offset) {
  if (!note_change() && !is_named(file, "FAULT_FULL_IN")) return syscall(SYS_pwrite64, file, bytes, count, offset);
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

// Delays a read of the chosen file, or sets errno and returns that the read must fail.
static int read_fails(int file) {
  if (!is_named(file, "FAULT_READ_OF")) return 0;
  if (setting("FAULT_READ_DELAY")) {
    usleep(setting("FAULT_READ_DELAY") * 1000);
    return 0;
  }
  errno = setting("FAULT_READ_ERROR");
  return 1;
}

ssize_t pread(int file, void *bytes, size_t count, off_t offset) {
  return read_fails(file) ? -1 : syscall(SYS_pread64, file, bytes, count, offset);
}

ssize_t read(int file, void *bytes, size_t count) {
  return read_fails(file) ? -1 : syscall(SYS_read, file, bytes, count);
}

int fstatat(int directory, const char *path, struct stat *status, int flags) {
  int result = REAL(fstatat)(directory, path, status, flags);
  const char *mount = getenv("FAULT_MOUNT");
  if (result == 0 && mount && strstr(path, mount)) status->st_dev++;
  return result;
}

char *realpath(const char *path, char *resolved) {
  const char *mount = getenv("FAULT_HUNG_MOUNT");
  if (mount && strstr(path, mount)) {
    close(open(getenv("FAULT_HUNG_SIGN"), O_WRONLY | O_CREAT, 0600));
    while (1) pause();
  }
  return REAL(realpath)(path, resolved);
}

int statfs(const char *path, struct statfs *info) {
  int result = REAL(statfs)(path, info);
  if (result == 0 && setting("FAULT_NFS")) info->f_type = NFS_SUPER_MAGIC;
  return result;
}

int XXH3_128bits_reset(void *state) {
  if (setting("FAULT_LOG_OPEN")) dprintf(2, "hash\n");
  return REAL(XXH3_128bits_reset)(state);
}

const void *avcodec_find_decoder(int id) { return setting("FAULT_NO_CODECS") ? NULL : REAL(avcodec_find_decoder)(id); }

int heif_have_decoder_for_format(enum heif_compression_format format) {
  return !setting("FAULT_NO_CODECS") && REAL(heif_have_decoder_for_format)(format);
}

struct heif_error heif_decode_image(const struct heif_image_handle *handle, struct heif_image **image,
                                    enum heif_colorspace space, enum heif_chroma chroma,
                                    const struct heif_decoding_options *options) {
  if (!setting("FAULT_NO_CODECS")) return REAL(heif_decode_image)(handle, image, space, chroma, options);
  return (struct heif_error){heif_error_Unsupported_feature, heif_suberror_Unsupported_codec, "Unsupported codec"};
}

int tjDecompress2(void *handle, const unsigned char *jpeg, unsigned long size, unsigned char *pixels, int width, int pitch,
                  int height, int format, int flags) {
  if ((long)size == setting("FAULT_JPEG_SIZE")) {
    while (setting("FAULT_HANG")) pause();
    // The decoding thread may block the signal, and must not go on before another thread has taken it.
    raise(setting("FAULT_SIGNAL"));
    kill(getpid(), setting("FAULT_SIGNAL"));
    while (1) pause();
  }
  if (setting("FAULT_LOG_OPEN")) dprintf(2, "decode %lu\n", size);
  return REAL(tjDecompress2)(handle, jpeg, size, pixels, width, pitch, height, format, flags);
}

static void print_count(void) { dprintf(2, "changes=%ld\n", (long)changes); }

__attribute__((constructor)) static void start(void) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct none[2] = {0};
  if (setting("FAULT_UNPRIVILEGED")) syscall(SYS_capset, &header, none);
  if (setting("FAULT_COUNT")) at_quick_exit(print_count);
  if (setting("FAULT_IN_CLEANUP")) atexit(abort);
}
