// Methods of exponentiation. A family lists its own as rows, and Domain chooses among them.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "arith/exponents.hpp"

namespace xtr {

// Streams are cut into blocks of this many items, whatever the CPU and the number of threads, so
// that counts repeat.
constexpr std::size_t kBlockSize = 512;
// A job of this many items or more is planned as if it had no end.
constexpr std::size_t kManyItems = 8 * kBlockSize;
constexpr std::size_t kMaxKeptTableBytes = std::size_t{4} << 20;

class StepLog;

// What a caller asks for.
struct Request {
  // Empty for the cheapest at this `count`: among the constant-time methods for single powers.
  std::string method = {};
  std::size_t count = 1;  // The items to come.
  // For the k-way methods alone.
  std::optional<std::size_t> bundle_size = {};
  std::optional<std::size_t> memory = {};  // In bytes.
  bool precompute = false;
  bool reorder = false;
  StepLog* steps = nullptr;  // For study: where a ladder or a chain is to report each step.
  // Whether the items come one to a call. A table then takes at most kMaxKeptTableBytes.
  bool one_at_a_time = false;

  std::size_t items() const { return std::clamp<std::size_t>(count, 1, kManyItems); }
};

// The public half of a key.
struct PublicValue {
  Bytes element;       // g^k
  Bytes next = {};     // g^(k+1), where elements cannot be multiplied. It may be missing.
  Bytes derived = {};  // What the group's check has found from the two, and a verifier needs.
};

class Domain;

// What a method is chosen and prepared for.
struct Job {
  const Domain& domain;
  const Request& request;
  ByteView base;
  // For double powers, the second base: y, or if that is null, g^k.
  const PublicValue* y = nullptr;
  WordView k = {};

  // The domain, as the family that lists the method knows it.
  template <class Own>
  const Own& in() const {
    if constexpr (std::is_base_of_v<Domain, Own>) return static_cast<const Own&>(domain);
    return dynamic_cast<const Own&>(domain);
  }
};

// For each i, powers[i] is to be g^a[i], or g^a[i] y^b[i]; and next[i] g^(a[i]+1), if it has room.
struct Work {
  const Exponents& a;
  const Exponents* b;
  std::span<Bytes> powers;
  std::span<Bytes> next = {};
};

// A method with its bases prepared. Threads may share it, and it may point into the domain.
using Evaluate = std::function<void(const Work&)>;

// For methods that take one exponent at a time, or one pair.
Evaluate each_power(std::function<Bytes(WordView n)> power);
Evaluate each_pair(std::function<Bytes(WordView a, WordView b)> power);

enum class MethodKind {
  constant_time,  // g^x, safe for a secret x
  variable_time,  // g^x
  double_power,   // g^a y^b, in variable time
};

// What one preparation is meant to serve.
enum class Serves {
  one,      // A fresh base each time.
  several,  // The papers count these without their precomputation.
  batch,
  bundles,  // A batch, which heeds Request::bundle_size and those after it.
};

struct Method {
  std::string_view name;
  MethodKind kind;
  Serves serves;
  std::string_view help;
  // Time, in any unit that the family's methods of a kind share. Null if only a name selects it.
  double (*cost)(const Job& job);
  Evaluate (&prepare)(const Job& job);
  bool (*exists_in)(const Domain& domain) = nullptr;  // Null for all of the family.
};

}  // namespace xtr
