#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <xxhash.h>
