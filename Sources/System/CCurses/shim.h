// SwiftPM drops the -D flags that pkg-config gives.
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>

static const attr_t likeness_bold = A_BOLD;
static const attr_t likeness_dim = A_DIM;
static const attr_t likeness_italic = A_ITALIC;
static const attr_t likeness_protect = A_PROTECT;
static const attr_t likeness_reverse = A_REVERSE;
static const attr_t likeness_underline = A_UNDERLINE;

static inline SCREEN *likeness_new_screen(const char *name) { return newterm(name, stdout, stdin); }
static inline WINDOW *likeness_window(void) { return stdscr; }
static inline WINDOW *likeness_physical_screen(void) { return curscr; }
static inline int likeness_colour_count(void) { return COLORS; }
static inline int likeness_pair_count(void) { return COLOR_PAIRS; }
