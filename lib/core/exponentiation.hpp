// What every family offers: powers of a base, by a choice of methods.
//
// Elements cross this interface as their canonical bytes. Objects are immutable once made, so
// threads may share them. Families override the private functions; the public ones check the plan
// and book the counts to the right phase.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "arith/counters.hpp"
#include "arith/exponents.hpp"

namespace xtr {

// Streams are cut into blocks of this many items, whatever the CPU and the number of threads, so
// that counts repeat.
constexpr std::size_t kBlockSize = 512;
// A job of this many items or more is planned as if it had no end.
constexpr std::size_t kManyItems = 8 * kBlockSize;

enum class MethodKind {
  constant_time,  // g^x, safe for a secret x
  variable_time,  // g^x
  double_power,   // g^a y^b, in variable time
};

struct Method {
  std::string_view name;
  MethodKind kind;
  bool takes_batch_options = false;  // Whether it heeds Plan::group_size and those after it.
};

// How a job is to be done.
struct Plan {
  // Empty for the cheapest at this `count`: among the constant-time methods for single powers.
  std::string method = {};
  std::size_t count = 1;  // The items to come, from 1 to kManyItems.
  std::optional<std::size_t> group_size = {};
  std::optional<std::size_t> memory = {};  // In bytes.
  bool precompute = false;
  bool reorder = false;
};

// The public half of a key: g^k, and in the xtr family Tr(g^(k+1)), which may be missing.
struct PublicValue {
  Bytes element;
  Bytes next = {};
  Bytes previous = {};  // Tr(g^(k-1)), if the check of the other two has found it.
};

// A base, prepared for any number of exponents. A constant-time method keeps the results secret
// too, and may assume that a secret exponent is not 0 only for the size of the encoding.
class Powers {
 public:
  virtual ~Powers() = default;
  virtual std::string_view method() const = 0;

  std::vector<Bytes> raise(const Exponents& exponents) const;
  // Constant-time methods only.
  std::vector<PublicValue> public_values(const Exponents& secrets) const;

 private:
  virtual std::vector<Bytes> do_raise(const Exponents& exponents) const = 0;
  virtual std::vector<PublicValue> do_public_values(const Exponents& secrets) const;
};

// The generator g and a second base y, prepared for any number of pairs.
class DoublePowers {
 public:
  virtual ~DoublePowers() = default;
  virtual std::string_view method() const = 0;

  // g^a[i] y^b[i]. Any exponent may be 0, and any result the identity.
  std::vector<Bytes> raise_var(const Exponents& a, const Exponents& b) const;

 private:
  virtual std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const = 0;
};

// Prepared bases may point into the object that made them, which must outlive them.
class Exponentiation {
 public:
  virtual ~Exponentiation() = default;

  virtual std::span<const Method> methods() const = 0;
  virtual ByteView generator() const = 0;
  // Null where the order is unknown, and exponents are taken as they are.
  virtual const ScalarField* scalars() const = 0;
  // The counts in the unit of this family's paper.
  virtual double multiplications(const Counts& counts) const = 0;

  // Fails with Status::invalid unless the bytes are canonical, and of an element of order q.
  void check_element(ByteView element) const;

  // The base is generator(), or has passed check_element. A plan that names a method which this
  // family lacks, or options that the method does not take, fails with Status::usage.
  std::unique_ptr<const Powers> prepare(ByteView base, const Plan& plan = {}) const;
  // The same, but a variable-time method is a usage error too.
  std::unique_ptr<const Powers> prepare_for_secrets(ByteView base, const Plan& plan = {}) const;
  // With y = g^k, for any public k below q, 0 included.
  std::unique_ptr<const DoublePowers> prepare_double_var(WordView k, const Plan& plan = {}) const;

  // Fails as above unless the plan suits a method of one of these kinds.
  void check_plan(const Plan& plan, std::initializer_list<MethodKind> kinds) const;

 private:
  virtual void do_check_element(ByteView element) const = 0;
  virtual std::unique_ptr<const Powers> do_prepare(ByteView base, const Plan& plan) const = 0;
  virtual std::unique_ptr<const DoublePowers> do_prepare_double_var(WordView k,
                                                                    const Plan& plan) const = 0;
};

}  // namespace xtr
