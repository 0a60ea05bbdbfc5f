#include "start_up.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <openssl/crypto.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "arith/bytes.hpp"

namespace xtr::app {
namespace {

void* allocate(std::size_t size, const char* /*file*/, int /*line*/) { return malloc(size); }

void wipe_and_free(void* block, const char* /*file*/, int /*line*/) {
  if (block != nullptr) wipe(block, malloc_usable_size(block));
  free(block);
}

void* reallocate(void* block, std::size_t size, const char* file, int line) {
  void* const moved = malloc(size);
  if (moved == nullptr || block == nullptr) return moved;
  std::memcpy(moved, block, std::min(size, malloc_usable_size(block)));
  wipe_and_free(block, file, line);
  return moved;
}

}  // namespace

void prepare_process() {
  // If a standard stream is closed, a file that we open must not take its place.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  // A core dump would hold keys. The limit does not stop one that is piped to a program, and the
  // flag does not stop an emulator's.
  const rlimit none = {0, 0};
  setrlimit(RLIMIT_CORE, &none);
  prctl(PR_SET_DUMPABLE, 0);
  std::signal(SIGXFSZ, SIG_IGN);  // So that a size limit is an error like a full disk.
}

// libcrypto's configuration, error strings and tables of old names take longer to load than most
// commands take to run. Only PEM needs the names, and only its coders leave keys in freed memory.
void prepare_libcrypto(std::string_view command) {
  const bool uses_pem = command == "import" || command == "export";
  if (uses_pem) CRYPTO_set_mem_functions(allocate, reallocate, wipe_and_free);
  OPENSSL_init_crypto(
      OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_LOAD_CRYPTO_STRINGS | OPENSSL_INIT_NO_ATEXIT |
          (uses_pem ? 0 : OPENSSL_INIT_NO_ADD_ALL_CIPHERS | OPENSSL_INIT_NO_ADD_ALL_DIGESTS),
      nullptr);
}

}  // namespace xtr::app
