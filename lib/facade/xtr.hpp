// The xtr library. Programs that are written against this header keep working in later releases.
//
// Keys, groups and signatures come and go as the text of the files that xtr(5) describes. Keys are
// immutable, cheap to copy, and safe to share between threads. The library wipes its own copies
// of secrets; a std::string that it returns is the caller's to wipe.
#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace xtr {

// The only exception that these functions throw. A lack of memory is Kind::io.
class Error : public std::runtime_error {
 public:
  // The values are the exit codes of xtr(1).
  enum class Kind { refused = 1, usage = 2, invalid = 3, io = 4 };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

// Making or reading a key in a weak group is an Error unless it is allowed.
enum class WeakGroups { refuse, allow };

class PublicKey {
 public:
  // From a key line, or a public or a secret key file, fully validated.
  static PublicKey parse(std::string_view file, WeakGroups weak = WeakGroups::refuse);

  std::string to_json() const;
  std::string to_line() const;  // With no newline. A key in a custom group has none.
  std::string fingerprint() const;
  std::string comment() const;  // Nothing vouches for it, and it may hold control characters.
  std::string group() const;    // Its name, or "custom".

 private:
  friend struct Access;
  struct State;
  PublicKey() = default;
  std::shared_ptr<const State> state_;
};

class SecretKey {
 public:
  // `group` is a name, or a key line, or the text of a group file or a key file.
  static SecretKey generate(std::string_view group = "xtr-672",
                            WeakGroups weak = WeakGroups::refuse);
  static SecretKey parse(std::string_view file, std::string_view passphrase = {},
                         WeakGroups weak = WeakGroups::refuse);

  std::string to_json() const;                             // In the clear.
  std::string to_json(std::string_view passphrase) const;  // Protected.
  PublicKey public_key() const;
  // One line of UTF-8, of up to 256 bytes.
  SecretKey with_comment(std::string_view comment) const;

 private:
  friend struct Access;
  struct State;
  SecretKey() = default;
  std::shared_ptr<const State> state_;
};

// Diffie-Hellman: 16 to 1024 bytes that the peer gets too.
std::string agree(const SecretKey& key, const PublicKey& peer, std::string_view info = {},
                  std::size_t length = 32);
// The same for each peer, in order, but quicker. A peer in another group is an Error.
std::vector<std::string> agree_batch(const SecretKey& key, const std::vector<PublicKey>& peers,
                                     std::string_view info = {}, std::size_t length = 32,
                                     std::size_t threads = 1);

enum class Armor { no, yes };

// Streams may have any exceptions() mask. An input is read to its end, which leaves eofbit and
// failbit set; one that has already failed is an Error.
//
// Both stream. If decrypt throws, what it wrote has authenticated but is not the whole.
void encrypt(const std::vector<PublicKey>& recipients, std::istream& in, std::ostream& out,
             Armor armor = Armor::no);
void decrypt(const SecretKey& key, std::istream& in, std::ostream& out);

// The same under a passphrase, which takes 128 MiB. Each kind of file is refused as the other.
void encrypt_with_passphrase(std::string_view passphrase, std::istream& in, std::ostream& out,
                             Armor armor = Armor::no);
void decrypt_with_passphrase(std::string_view passphrase, std::istream& in, std::ostream& out);

enum class Nonce { random, deterministic };

// Detached signatures. `verify` is false for a signature that is wrong or malformed.
std::string sign(const SecretKey& key, std::string_view message, Nonce nonce = Nonce::random);
std::string sign(const SecretKey& key, std::istream& message, Nonce nonce = Nonce::random);
[[nodiscard]] bool verify(const PublicKey& key, std::string_view signature,
                          std::string_view message);
[[nodiscard]] bool verify(const PublicKey& key, std::string_view signature, std::istream& message);

// Signatures that carry their message, of up to 1 MiB. `recover` throws unless it verifies.
std::string sign_recoverable(const SecretKey& key, std::string_view message,
                             Nonce nonce = Nonce::random);
std::string recover(const PublicKey& key, std::string_view signature);

// The same as `sign` and `verify` on each message, but far quicker.
std::vector<std::string> sign_batch(const SecretKey& key, const std::vector<std::string>& messages,
                                    Nonce nonce = Nonce::random, std::size_t threads = 1);
[[nodiscard]] std::vector<bool> verify_batch(const PublicKey& key,
                                             const std::vector<std::string>& signatures,
                                             const std::vector<std::string>& messages,
                                             std::size_t threads = 1);

// The same calls, for one purpose: `SigningContext("release").sign(key, message)`. A signature
// verifies only in the context that it was made in, and does not record it.
class SigningContext {
 public:
  SigningContext() = default;  // The empty one, which is that of the functions above.
  explicit SigningContext(std::string_view text);  // Of up to 64 KiB.

  std::string sign(const SecretKey& key, std::string_view message,
                   Nonce nonce = Nonce::random) const;
  std::string sign(const SecretKey& key, std::istream& message, Nonce nonce = Nonce::random) const;
  [[nodiscard]] bool verify(const PublicKey& key, std::string_view signature,
                            std::string_view message) const;
  [[nodiscard]] bool verify(const PublicKey& key, std::string_view signature,
                            std::istream& message) const;

  std::string sign_recoverable(const SecretKey& key, std::string_view message,
                               Nonce nonce = Nonce::random) const;
  std::string recover(const PublicKey& key, std::string_view signature) const;

  std::vector<std::string> sign_batch(const SecretKey& key,
                                      const std::vector<std::string>& messages,
                                      Nonce nonce = Nonce::random, std::size_t threads = 1) const;
  [[nodiscard]] std::vector<bool> verify_batch(const PublicKey& key,
                                               const std::vector<std::string>& signatures,
                                               const std::vector<std::string>& messages,
                                               std::size_t threads = 1) const;

 private:
  std::string text_;
};

// Field multiplications by phase, in the unit of the group's paper.
struct Cost {
  double validate = 0;
  double precompute = 0;
  double exponentiate = 0;

  double total() const { return validate + precompute + exponentiate; }
};

// Runs `work`, and counts the calls that it makes on this thread. They take the portable path.
// What `work` itself throws passes through.
Cost count(const std::function<void()>& work);

std::string version();

}  // namespace xtr
