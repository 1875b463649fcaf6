#include <stdbool.h>
#include <exempi/xmp.h>
