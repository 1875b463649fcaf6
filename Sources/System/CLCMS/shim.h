#include <lcms2.h>

static const cmsUInt32Number likeness_cms_rgb = TYPE_RGB_8;
static const cmsUInt32Number likeness_cms_inverted_cmyk = TYPE_CMYK_8_REV;
