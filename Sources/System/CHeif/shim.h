#include <libheif/heif.h>

// Turns a warning about a damaged tile into an error. libheif 1.15 fails on such a tile, but later releases leave it
// out and only warn. The warning's own text is not kept, since it is freed with the picture.
static inline struct heif_error likeness_heif_tile_error(struct heif_image *image) {
  struct heif_error warning;
  for (int index = 0; heif_image_get_decoding_warnings(image, index, &warning, 1) == 1; index++) {
    if (warning.code == heif_error_Decoder_plugin_error || warning.code == heif_error_Plugin_loading_error ||
        warning.code == heif_error_Memory_allocation_error || warning.subcode == heif_suberror_Unsupported_codec ||
        warning.subcode == heif_suberror_End_of_data) {
      return (struct heif_error){warning.code, warning.subcode, "a tile cannot be decoded"};
    }
  }
  return (struct heif_error){heif_error_Ok, heif_suberror_Unspecified, ""};
}

// Lifts libheif's own limits on a picture's size to ours, which are checked before anything is decoded.
static inline void likeness_heif_allow_pixels(struct heif_context *context, uint64_t pixels) {
#if LIBHEIF_NUMERIC_VERSION >= 0x01130000
  struct heif_security_limits *limits = heif_context_get_security_limits(context);
  // A pixel takes up to eight bytes, and a grid of 512-pixel tiles up to 2,000 items.
  limits->max_image_size_pixels = 2 * pixels;
  limits->max_memory_block_size = 10 * pixels;
  limits->max_items = 20000;
  limits->max_children_per_box = 20000;
#if LIBHEIF_NUMERIC_VERSION >= 0x01140000
  limits->max_total_memory = 0;
#endif
#else
  // Before 1.19 the limit is on each side, by default 32,768.
  heif_context_set_maximum_image_size_limit(context, pixels < INT32_MAX ? (int)pixels : INT32_MAX);
#endif
}
