#include "CTesseract.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

// The values of tesseract/capi.h.
enum { engine_lstm_only = 1, layout_single_line = 7 };

#define FUNCTIONS(F)                                                               \
  F(const char *, Version, void)                                                   \
  F(void, DeleteText, const char *)                                                \
  F(void, DeleteTextArray, char **)                                                \
  F(likeness_ocr *, BaseAPICreate, void)                                           \
  F(void, BaseAPIDelete, likeness_ocr *)                                           \
  F(int, BaseAPIInit2, likeness_ocr *, const char *, const char *, int)            \
  F(int, BaseAPISetVariable, likeness_ocr *, const char *, const char *)           \
  F(char **, BaseAPIGetAvailableLanguagesAsVector, likeness_ocr *)                 \
  F(void, BaseAPISetPageSegMode, likeness_ocr *, int)                              \
  F(void, BaseAPISetImage, likeness_ocr *, const uint8_t *, int, int, int, int)    \
  F(void, BaseAPISetSourceResolution, likeness_ocr *, int)                         \
  F(char *, BaseAPIGetTsvText, likeness_ocr *, int)

#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
static struct { FUNCTIONS(DECLARE) } tess;
// This is NULL if Tesseract was built without OpenMP.
static void (*set_parallel_levels)(int);

const char *likeness_ocr_load(const char *library) {
  void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  if (!handle) return NULL;
#define BIND(result, name, ...) \
  if (!(*(void **)&tess.name = dlsym(handle, "Tess" #name))) return NULL;
  FUNCTIONS(BIND)
  *(void **)&set_parallel_levels = dlsym(handle, "omp_set_max_active_levels");
  return tess.Version();
}

static likeness_ocr *create_quietly(void) {
  likeness_ocr *recognizer = tess.BaseAPICreate();
  // Tesseract's messages would otherwise go to standard error, and so into the browser's screen.
  tess.BaseAPISetVariable(recognizer, "debug_file", "/dev/null");
  return recognizer;
}

void likeness_ocr_list_languages(void (*found)(const char *name, void *context), void *context) {
  likeness_ocr *recognizer = create_quietly();
  // No model has this name. The failed attempt makes Tesseract find its folder of models, and loads none.
  tess.BaseAPIInit2(recognizer, NULL, "none", engine_lstm_only);
  char **names = tess.BaseAPIGetAvailableLanguagesAsVector(recognizer);
  for (char **name = names; *name; name++) found(*name, context);
  tess.DeleteTextArray(names);
  tess.BaseAPIDelete(recognizer);
}

likeness_ocr *likeness_ocr_create(const char *languages) {
  likeness_ocr *recognizer = create_quietly();
  if (tess.BaseAPIInit2(recognizer, NULL, languages, engine_lstm_only)) {
    tess.BaseAPIDelete(recognizer);
    return NULL;
  }
  tess.BaseAPISetPageSegMode(recognizer, layout_single_line);
  // The caller knows which way round the print is, so a second try on the negative would be wasted.
  tess.BaseAPISetVariable(recognizer, "tessedit_do_invert", "0");
  return recognizer;
}

void likeness_ocr_free(likeness_ocr *recognizer) { tess.BaseAPIDelete(recognizer); }

char *likeness_ocr_read_line(likeness_ocr *recognizer, const uint8_t *pixels, int width, int height) {
  // Tesseract would start four threads that spin while they wait. The scan already keeps every core busy.
  if (set_parallel_levels) set_parallel_levels(0);
  tess.BaseAPISetImage(recognizer, pixels, width, height, 1, width);
  tess.BaseAPISetSourceResolution(recognizer, 300);
  char *table = tess.BaseAPIGetTsvText(recognizer, 0);
  if (!table) return NULL;
  char *copy = strdup(table);
  tess.DeleteText(table);
  return copy;
}
