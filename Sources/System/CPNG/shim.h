// libpng reports errors with longjmp, which must not cross Swift's frames.
#include <png.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct {
  const uint8_t *rest;
  size_t rest_count;
  // The ICC profile, or NULL. The caller frees it.
  uint8_t *profile;
  size_t profile_count;
  char error[128];
} likeness_png_job;

static inline void likeness_png_read(png_structp png, png_bytep target, size_t count) {
  likeness_png_job *job = png_get_io_ptr(png);
  if (count > job->rest_count) png_error(png, "it is cut short");
  memcpy(target, job->rest, count);
  job->rest += count;
  job->rest_count -= count;
}

static inline void likeness_png_fail(png_structp png, png_const_charp message) {
  likeness_png_job *job = png_get_error_ptr(png);
  snprintf(job->error, sizeof job->error, "%s", message);
  png_longjmp(png, 1);
}

static inline void likeness_png_ignore(png_structp png, png_const_charp message) {}

static inline const char *likeness_png_error(const likeness_png_job *job) { return job->error; }

// Writes rows of 8-bit RGB as a PNG. Photos have few repeats worth searching for, so zlib looks for runs alone.
static inline bool likeness_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, FILE *output) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, likeness_png_ignore);
  png_infop info = png_create_info_struct(png);
  if (!info || setjmp(png_jmpbuf(png))) {
    png_destroy_write_struct(&png, &info);
    return false;
  }
  png_init_io(png, output);
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
  png_set_compression_strategy(png, Z_RLE);
  png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  for (size_t row = 0; row < height; row++) png_write_row(png, pixels + row * width * 3);
  png_write_end(png, NULL);
  png_destroy_write_struct(&png, &info);
  return true;
}

// Fills `pixels` with rows of 8-bit RGB, laid on white where the picture is transparent.
static inline bool likeness_png_decode(likeness_png_job *job, uint32_t width, uint32_t height, uint8_t *pixels) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, job, likeness_png_fail, likeness_png_ignore);
  png_infop info = png_create_info_struct(png);
  if (!info) snprintf(job->error, sizeof job->error, "Out of memory");
  if (!info || setjmp(png_jmpbuf(png))) {
    png_destroy_read_struct(&png, &info, NULL);
    return false;
  }
  png_set_read_fn(png, job, likeness_png_read);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  // A picture with a wrong checksum is still worth showing.
  png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
  png_read_info(png, info);
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_color_16 white = {.red = 255, .green = 255, .blue = 255, .gray = 255};
  png_set_background(png, &white, PNG_BACKGROUND_GAMMA_SCREEN, 0, 1);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  size_t stride = (size_t)width * 3;
  if (png_get_rowbytes(png, info) != stride || png_get_image_height(png, info) != height) png_error(png, "bad header");
  for (int pass = 0; pass < passes; pass++) {
    for (size_t row = 0; row < height; row++) png_read_row(png, pixels + row * stride, NULL);
  }

  png_charp name;
  png_bytep profile;
  png_uint_32 count;
  int compression;
  if (png_get_iCCP(png, info, &name, &compression, &profile, &count) && (job->profile = malloc(count))) {
    memcpy(job->profile, profile, count);
    job->profile_count = count;
  }
  png_destroy_read_struct(&png, &info, NULL);
  return true;
}
