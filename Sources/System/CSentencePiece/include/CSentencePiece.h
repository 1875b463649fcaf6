// SentencePiece has only a C++ interface.
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct likeness_sp likeness_sp;

/// Returns NULL if the bytes are not a SentencePiece model.
likeness_sp *likeness_sp_load(const void *model, size_t size);
void likeness_sp_free(likeness_sp *tokenizer);

/// Writes the IDs of the text's first pieces, and returns their number. Any number of threads may call it at once.
size_t likeness_sp_encode(const likeness_sp *tokenizer, const char *text, size_t length, int *ids, size_t capacity);

#ifdef __cplusplus
}
#endif
