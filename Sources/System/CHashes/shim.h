#include <sha2.h>
#include <xxhash.h>
