#include "CTerminfo.h"

#include <curses.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>

#define SET_COLOUR(n, bright)                                                                        \
  "\033[%?%p1%{8}%<%t" n "%p1%d%e%p1%{16}%<%t" bright "%p1%{8}%-%d%e%p1%{256}%<%t" n "8;5;%p1%d%e" n \
  "8;2;%p1%{256}%-%{65536}%/%d;%p1%{256}%-%{256}%/%{255}%&%d;%p1%{255}%&%d%;m"

const char *likeness_capability(const char *name) {
  const char *value = tigetstr(name);
  return value && value != (char *)-1 ? value : "";
}

static const char *our_string(const char *name, bool has_colours) {
  static const char *const dropped[] = {"csr", "il1", "dl1", "il", "dl", "ind", "ri", "indn", "rin", "rep", "initc", "oc"};
  for (size_t index = 0; index < sizeof dropped / sizeof *dropped; index++) {
    if (strcmp(name, dropped[index]) == 0) return "";
  }
  if (has_colours && strcmp(name, "setaf") == 0) return SET_COLOUR("3", "9");
  if (has_colours && strcmp(name, "setab") == 0) return SET_COLOUR("4", "10");
  return likeness_capability(name);
}

static void put_number(FILE *out, int value, int bytes) {
  for (int index = 0; index < bytes; index++) fprintf(out, "%02x", (value >> (8 * index)) & 255);
}

static void put_text(FILE *out, const char *text) {
  do put_number(out, *text, 1);
  while (*text++);
}

// Writes the entry in hexadecimal, in the compiled format with 32-bit numbers that term(5) describes.
char *likeness_describe_terminal(const char *name) {
  int status;
  if (setupterm(name, 1, &status) != OK) return NULL;
  char *text = NULL;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  if (!out) return NULL;
  bool has_colours = tigetnum("colors") >= 8;
  int name_size = (int)strlen(name) + 1, table_size = 0;
  for (int index = 0; index < STRCOUNT; index++) {
    const char *value = our_string(strnames[index], has_colours);
    if (*value) table_size += (int)strlen(value) + 1;
  }

  fputs("hex:", out);
  int header[] = {01036, name_size, BOOLCOUNT, NUMCOUNT, STRCOUNT, table_size};
  for (int index = 0; index < 6; index++) put_number(out, header[index], 2);
  put_text(out, name);
  for (int index = 0; index < BOOLCOUNT; index++) put_number(out, tigetflag(boolnames[index]) > 0, 1);
  put_number(out, 0, (name_size + BOOLCOUNT) % 2);
  for (int index = 0; index < NUMCOUNT; index++) {
    int value = tigetnum(numnames[index]);
    if (has_colours && strcmp(numnames[index], "colors") == 0) value = likeness_first_rgb_colour + 0x1000000;
    if (has_colours && strcmp(numnames[index], "pairs") == 0) value = 256;
    put_number(out, value, 4);
  }
  for (int index = 0, offset = 0; index < STRCOUNT; index++) {
    const char *value = our_string(strnames[index], has_colours);
    put_number(out, *value ? offset : -1, 2);
    if (*value) offset += (int)strlen(value) + 1;
  }
  for (int index = 0; index < STRCOUNT; index++) {
    const char *value = our_string(strnames[index], has_colours);
    if (*value) put_text(out, value);
  }
  put_number(out, 0, table_size % 2);

  // The entry has one extended flag, RGB, without which curses would keep a table of every colour.
  int extension[] = {1, 0, 0, 1, 4, 1, 0};
  for (int index = 0; index < 7; index++) put_number(out, extension[index], 2);
  put_text(out, "RGB");
  fclose(out);
  del_curterm(cur_term);
  return text;
}
