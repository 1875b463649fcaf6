#include <stddef.h>

/// The bytes of atlas.bin, which are part of the program. The kernel reads a page of them only when it is used.
const void *_Nonnull likeness_atlas_bytes(void);
size_t likeness_atlas_size(void);
/// A text that changes whenever the bytes do.
const char *_Nonnull likeness_atlas_edition(void);
