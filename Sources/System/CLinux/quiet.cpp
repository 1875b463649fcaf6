// exempi, LibRaw and the libjpeg inside it print what they also report, and offer no way to turn that off.
#include <cstdio>
#include <iostream>
#include <unistd.h>

static thread_local bool is_quiet;

static ssize_t write_unless_quiet(void *, const char *text, size_t count) {
  return is_quiet ? count : write(STDERR_FILENO, text, count);
}

extern "C" void likeness_filter_library_messages(void) {
  std::ios_base::Init streams;
  std::cerr.setstate(std::ios::failbit);
  // The Swift runtime reports a trap through the same stream, so it is filtered and not closed.
  FILE *filter = fopencookie(nullptr, "w", {nullptr, write_unless_quiet, nullptr, nullptr});
  if (!filter) return;
  setvbuf(filter, nullptr, _IONBF, 0);
  stderr = filter;
}

extern "C" void likeness_set_quiet(bool value) { is_quiet = value; }
