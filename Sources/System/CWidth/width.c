#define _GNU_SOURCE
#include "CWidth.h"

#include <locale.h>
#include <pthread.h>
#include <wchar.h>

static locale_t utf8;
static void load_utf8(void) { utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0); }

int likeness_column_width(unsigned code_point) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_utf8);
  locale_t previous = uselocale(utf8);
  int width = wcwidth((wchar_t)code_point);
  uselocale(previous);
  return width;
}
