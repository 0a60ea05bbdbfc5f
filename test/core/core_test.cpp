#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cctype>

#include "core/aead.hpp"
#include "core/hash.hpp"
#include "core/ledger.hpp"
#include "core/parallel.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace xtr::test {
namespace {

// Like a pipe, it gives less than is asked for.
class Trickle final : public Source {
 public:
  explicit Trickle(ByteView bytes) : source_(bytes) {}
  std::size_t read(ByteSpan buffer) override {
    return source_.read(buffer.first(std::min<Word>(buffer.size(), 1 + random_.word() % 5000)));
  }

 private:
  MemorySource source_;
  Random random_{1};
};

// The answers are those of Python's hashlib.
TEST_CASE("the hashes give the known answers") {
  CHECK(to_hex(hash("test", 20, {as_bytes("ab"), {}, as_bytes("c")})) ==
        "9f1fb730168b56233f702033584e981c0c433f56");
  const Bytes message = pattern(131073);
  Trickle source(message);
  CHECK(to_hex(sha256(message)) ==
        "dd84db969f4ff2abb79c8c2fbc06e8d8e02c46d6481c958e057f7ad7a24c58a7");
  CHECK(sha256(source) == sha256(message));
}

TEST_CASE("hex agrees with the C library on every byte") {
  for (int byte = 0; byte < 256; ++byte) {
    std::array<char, 3> printed{};
    std::snprintf(printed.data(), printed.size(), "%02x", byte);
    CHECK(to_hex(Bytes(1, static_cast<std::uint8_t>(byte))) == printed.data());
    const std::string digits = {'0', static_cast<char>(byte)};
    const std::optional<Bytes> read = from_hex(digits);
    REQUIRE(read.has_value() == (std::isxdigit(byte) != 0));
    if (read) CHECK(read->front() == std::stoi(digits, nullptr, 16));
    // Digits go eight at a time, and then the rest.
    for (std::size_t place = 0; place < 14; ++place) {
      std::string longer = "0123456789abcf";
      longer[place] = static_cast<char>(byte);
      const std::optional<Bytes> all = from_hex(longer);
      REQUIRE(all.has_value() == read.has_value());
      longer[place] = static_cast<char>(std::tolower(byte));
      if (all) CHECK(to_hex(*all) == longer);
    }
  }
  CHECK_FALSE(from_hex("abc"));
}

TEST_CASE("a reader loses nothing, however it is asked") {
  const Bytes all = pattern(1000000);
  Trickle source(all);
  Reader reader(source);
  Random random(2);
  Bytes taken;
  while (!reader.peek(1).empty()) {
    const std::size_t size = 1 + random.word() % (random.word() % 8 == 0 ? 150000 : 300);
    append(taken, reader.take(random.word() % 2 == 0 ? size : reader.peek_line(size).size()));
  }
  CHECK(taken == all);
}

TEST_CASE("a reader keeps to a limit") {
  const Bytes bytes = pattern(2048);
  const auto take = [&](std::size_t limit) {
    MemorySource source(bytes);
    return Reader(source).take_all(limit, "a test").size();
  };
  CHECK(take(2048) == 2048);
  CHECK(fails(Status::invalid, "the limit for a test is 2047 bytes", [&] { take(2047); }));
}

TEST_CASE("the cipher opens only what it sealed") {
  Aead cipher(pattern(Aead::kKeySize));
  const Bytes sealed = copy_of(cipher.seal(as_bytes("text"), {}, as_bytes("label")));
  CHECK(as_text(cipher.open(sealed, {}, as_bytes("label")).value()) == "text");
  CHECK_FALSE(cipher.open(sealed, {}, as_bytes("other")));
  CHECK_FALSE(cipher.open(sealed, {1}, as_bytes("label")));
  CHECK_FALSE(cipher.open(ByteView(sealed).first(Aead::kTagSize - 1)));
}

TEST_CASE("the parallel loop keeps the order, and joins the counts") {
  const std::size_t threads = GENERATE(1, 2, 7);
  const std::size_t count = GENERATE(0, 1, kBlockSize, 20 * kBlockSize + 1);
  std::size_t delivered = 0;
  bool in_order = true;
  take_ledger();
  run_blocks_in_order(threads, count, [&](std::size_t first, std::size_t size) {
    tally.inversions += size;
    return [&, first, size] {
      in_order = in_order && first == delivered;
      delivered += size;
    };
  });
  CHECK(in_order);
  CHECK(delivered == count);
  CHECK(take_ledger().total().inversions == count);
}

TEST_CASE("the parallel loop does all its work when it can have no threads") {
  const pid_t child = fork();
  if (child == 0) {
    const rlimit none = {0, 0};
    [[maybe_unused]] const int ignored = setuid(65534);  // The limit does not bind root.
    setrlimit(RLIMIT_NPROC, &none);
    int blocks = 0;
    run_blocks_in_order(4, 9 * kBlockSize, [&](std::size_t /*first*/, std::size_t /*size*/) {
      return [&] { ++blocks; };
    });
    _exit(blocks);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(WEXITSTATUS(status) == 9);
}

TEST_CASE("a failure in the parallel loop comes after the work before it, and ends the loop") {
  std::size_t delivered = 0;
  CHECK(fails(Status::io, "the fourth", [&] {
    run_blocks_in_order(4, 100 * kBlockSize, [&](std::size_t first, std::size_t /*size*/) {
      if (first == 3 * kBlockSize) throw Failure(Status::io, "the fourth");
      return [&] { ++delivered; };
    });
  }));
  CHECK(delivered == 3);
}

}  // namespace
}  // namespace xtr::test
