#include <stddef.h>
#include <libexif/exif-data.h>
