// Fedora keeps the header in a folder of its own, and has no pkg-config file that would name it.
#if __has_include(<openblas/cblas.h>)
#include <openblas/cblas.h>
#else
#include <cblas.h>
#endif
