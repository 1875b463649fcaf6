#include "CAtlas.h"

// scripts/make-atlas rewrites this line.
#define EDITION "b5222243b464"

// SwiftPM can embed a file only as an array literal, which takes too long to compile at this size.
__asm__(
    ".pushsection .rodata\n"
    "atlas_start: .incbin \"../atlas.bin\"\n"
    "atlas_end:\n"
    ".popsection");
extern const char atlas_start[] __attribute__((visibility("hidden")));
extern const char atlas_end[] __attribute__((visibility("hidden")));

const void *likeness_atlas_bytes(void) { return atlas_start; }
size_t likeness_atlas_size(void) { return (size_t)(atlas_end - atlas_start); }
const char *likeness_atlas_edition(void) { return EDITION; }
