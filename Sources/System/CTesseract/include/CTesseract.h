// The few Tesseract calls that Likeness needs, bound at run time so that all else works without it.
#include <stdint.h>

typedef struct likeness_ocr likeness_ocr;

/// Loads the library, and returns its version, or NULL if it cannot be used. Not thread-safe; it may be retried.
const char *likeness_ocr_load(const char *library);

/// Calls `found` with the name of each installed model.
void likeness_ocr_list_languages(void (*found)(const char *name, void *context), void *context);

/// Makes a recognizer for languages such as "eng+deu". Returns NULL if none of them can be loaded.
likeness_ocr *likeness_ocr_create(const char *languages);
void likeness_ocr_free(likeness_ocr *recognizer);

/// Reads one line of dark print from grey pixels, on the caller's thread. Returns Tesseract's table of tab-separated
/// values, which the caller frees, or NULL if it failed.
char *likeness_ocr_read_line(likeness_ocr *recognizer, const uint8_t *pixels, int width, int height);
