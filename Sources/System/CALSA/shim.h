#include <alsa/asoundlib.h>

static void likeness_alsa_ignore(const char *file, int line, const char *function, int code, const char *format, ...) {}

/// Without a sound card ALSA prints a dozen lines on each try. Swift cannot spell the handler, which is variadic.
static inline void likeness_silence_alsa(void) { snd_lib_error_set_handler(likeness_alsa_ignore); }
