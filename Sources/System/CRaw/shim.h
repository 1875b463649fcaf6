#include <libraw/libraw.h>

// Swift cannot import LibRaw's structure, whose arrays are too long.
typedef struct {
  int width, height, flip;
  long timestamp;
  const char *make, *model, *description;
  libraw_gps_info_t gps;
} likeness_raw_header;

static inline likeness_raw_header likeness_raw_read_header(libraw_data_t *raw) {
  return (likeness_raw_header){raw->sizes.width, raw->sizes.height, raw->sizes.flip,
                               raw->other.timestamp, raw->idata.make, raw->idata.model,
                               raw->other.desc, raw->other.parsed_gps};
}

static inline const char *likeness_raw_xmp(libraw_data_t *raw, unsigned *count) {
  *count = raw->idata.xmpdata ? raw->idata.xmplen : 0;
  return raw->idata.xmpdata;
}

// Makes LibRaw develop quickly, with the camera's white balance, and without rotating the picture.
static inline void likeness_raw_prefer_speed(libraw_data_t *raw) {
  raw->params.half_size = raw->sizes.width > 2000;
  raw->params.user_qual = 0;
  raw->params.use_camera_wb = 1;
  raw->params.user_flip = 0;
}

static inline const unsigned char *likeness_raw_pixels(const libraw_processed_image_t *image) { return image->data; }
