#include "CSentencePiece.h"

#include <sentencepiece_processor.h>

#include <algorithm>
#include <memory>

struct likeness_sp {
  sentencepiece::SentencePieceProcessor processor;
};

likeness_sp *likeness_sp_load(const void *model, size_t size) {
  auto tokenizer = std::make_unique<likeness_sp>();
  if (!tokenizer->processor.LoadFromSerializedProto({static_cast<const char *>(model), size}).ok()) return nullptr;
  return tokenizer.release();
}

void likeness_sp_free(likeness_sp *tokenizer) { delete tokenizer; }

size_t likeness_sp_encode(const likeness_sp *tokenizer, const char *text, size_t length, int *ids, size_t capacity) {
  const std::vector<int> all = tokenizer->processor.EncodeAsIds({text, length});
  const size_t count = std::min(all.size(), capacity);
  std::copy_n(all.begin(), count, ids);
  return count;
}
