#include "ct/checker.hpp"

#include <cstdio>
#include <cstdlib>

#include "support/random.hpp"

#ifdef XTR_MSAN
#include <sanitizer/msan_interface.h>
#else
#include <valgrind/memcheck.h>
#endif

namespace xtr::test {
namespace {

#ifdef XTR_MSAN
unsigned msan_reports = 0;
unsigned reports() { return msan_reports; }
void poison(const void* data, std::size_t size) { __msan_poison(data, size); }
void unpoison(const void* data, std::size_t size) { __msan_unpoison(data, size); }
#else
unsigned reports() { return VALGRIND_COUNT_ERRORS; }
void poison(const void* data, std::size_t size) { VALGRIND_MAKE_MEM_UNDEFINED(data, size); }
void unpoison(const void* data, std::size_t size) { VALGRIND_MAKE_MEM_DEFINED(data, size); }
#endif

// A table indexed by a secret. If this goes unreported, no checker is watching.
void leak_on_purpose() {
  static const volatile std::uint8_t kTable[256] = {};
  static volatile std::uint8_t sink = 0;
  const Bytes secret = Random(1).bytes(1);
  classify(secret);
  sink = static_cast<std::uint8_t>(sink + kTable[secret[0]]);
}

unsigned reports_from(void (*run)()) {
  const unsigned before = reports();
  run();
  return reports() - before;
}

}  // namespace

void raise_secrets(const Group& group, std::size_t count) {
  const Exponents secrets = Random(1).exponents_below(group.spec().q, count);
  poison(secrets[0].data(), count * secrets[0].size_bytes());
  for (const Method* method : group.methods()) {
    if (method->kind != MethodKind::constant_time) continue;
    const auto powers =
        group.prepare(group.generator(), {.method = std::string(method->name), .count = count});
    powers.raise(secrets);
    powers.public_values(secrets);
  }
}

}  // namespace xtr::test

#ifdef XTR_MSAN
// The sanitizer calls this once for each report.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" void __sanitizer_report_error_summary(const char* /*summary*/) {
  ++xtr::test::msan_reports;
}

extern "C" const char* __msan_default_options() {
  return "poison_in_malloc=0:poison_in_free=0:poison_in_dtor=0";
}
#endif

// Runs the cases whose names hold the argument, or all of them.
int main(int argc, char** argv) {
  using namespace xtr::test;
  xtr::secrecy_hooks = {poison, unpoison};
  std::setbuf(stdout, nullptr);
  std::puts("The first report is a deliberate leak.");
  if (reports_from(leak_on_purpose) == 0) {
    std::puts("FAILED: it was not caught; run this under valgrind");
    return 1;
  }
  bool clean = true;
  bool ran = false;
  for (const auto& [name, run] : Case::all()) {
    if (argc > 1 && name.find(argv[1]) == std::string::npos) continue;
    const unsigned leaks = reports_from(run);
    std::printf("%s: %s\n", name.c_str(), leaks == 0 ? "constant time" : "LEAKS");
    clean = clean && leaks == 0;
    ran = true;
  }
  if (!ran) std::puts("FAILED: no case has that in its name");
  std::_Exit(clean && ran ? 0 : 1);  // The sanitizer would fail the run for the deliberate leak.
}
