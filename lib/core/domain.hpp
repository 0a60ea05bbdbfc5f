// What every family offers: powers of a base, by a choice of methods.
//
// Elements cross this interface as their canonical bytes. Objects are immutable once made, so
// threads may share them. The public functions book the counts to the right phase.
#pragma once

#include "arith/cpu.hpp"
#include "core/ledger.hpp"
#include "core/method.hpp"

namespace xtr {

// A base, prepared for any number of secret exponents. The results stay secret too; only the size
// of an encoding may show that an exponent is 0.
class Powers {
 public:
  std::string_view method() const { return method_; }
  std::vector<Bytes> raise(const Exponents& exponents) const;
  std::vector<PublicValue> public_values(const Exponents& secrets) const;

 private:
  friend class Domain;
  std::string_view method_;
  Evaluate evaluate_;
  bool has_next_ = false;
};

// One base or two, prepared for public exponents. Any may be 0, and any result the identity.
class PublicPowers {
 public:
  std::string_view method() const { return method_; }
  std::vector<Bytes> raise_var(const Exponents& a) const { return run(a, nullptr); }
  std::vector<Bytes> raise_var(const Exponents& a, const Exponents& b) const { return run(a, &b); }

 private:
  friend class Domain;
  std::vector<Bytes> run(const Exponents& a, const Exponents* b) const;

  std::string_view method_;
  Evaluate evaluate_;
};

// Where powers are taken: a group, or the residues of any modulus. It must outlive what it
// prepares.
class Domain {
 public:
  Domain(std::span<const Method> methods, Unit unit, CpuPath path)
      : methods_(methods), unit_(unit), path_(path) {}
  virtual ~Domain() = default;

  std::vector<const Method*> methods() const;
  const Unit& unit() const { return unit_; }
  double multiplications(const Counts& counts) const { return unit_.multiplications(counts); }
  CpuPath path() const { return path_; }  // That of its back end.
  virtual ByteView generator() const = 0;
  // Null where the order is unknown, and exponents are taken as they are.
  virtual const ScalarField* scalars() const = 0;
  // Whether a public value has a `next`, without which it cannot verify.
  virtual bool has_next() const { return false; }

  // Fails with Status::invalid unless the bytes are canonical, and of an element of order q.
  void check_element(ByteView element) const;
  // Fails with Status::usage if it names a method that is not one of this domain's, of one of these
  // kinds, or has options that the method does not take. Each of the following starts with this.
  void check_request(const Request& request, std::initializer_list<MethodKind> kinds) const;

  // The base is generator(), or has passed check_element.
  Powers prepare(ByteView base, const Request& request = {}) const;
  PublicPowers prepare_var(ByteView base, const Request& request = {}) const;
  // g and y = g^k, for any k below q, 0 included.
  PublicPowers prepare_pair_var(WordView k, const Request& request = {}) const;

 protected:
  PublicPowers prepare_job_var(const Job& job, std::initializer_list<MethodKind> kinds) const;

 private:
  virtual void do_check_element(ByteView element) const = 0;
  bool has(const Method& method) const { return !method.exists_in || method.exists_in(*this); }
  const Method* find(std::string_view name) const;
  const Method& choose(const Job& job, std::initializer_list<MethodKind> kinds) const;

  std::span<const Method> methods_;
  Unit unit_;
  CpuPath path_;
};

}  // namespace xtr
