import CHashes

enum OpenSSL {
  /// Starts OpenSSL without its exit handler. Call it before OpenSSL is used, directly or through libcurl.
  ///
  /// That handler frees the state of every thread, so it crashes a process that exits while one of our threads is
  /// hashing or ending. An app that uses the engine cannot wait for those threads.
  static func start() { OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_ATEXIT), nil) }
}
