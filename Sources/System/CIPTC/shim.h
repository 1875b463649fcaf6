#include <stddef.h>
#include <libiptcdata/iptc-data.h>
