#include <stddef.h>
#include <libexif/exif-data.h>

static inline ExifEntry *likeness_exif_entry(ExifData *data, ExifTag tag) { return exif_data_get_entry(data, tag); }
