#include <cryptopp/eprecomp.h>
#include <cryptopp/modexppc.h>
#include <openssl/bn.h>

#include <stdexcept>

#include "modp/family.hpp"
#include "peers/race.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

constexpr std::size_t kLargeJob = 40 * kBlockSize;

void expect(bool agrees) {
  if (!agrees) throw std::logic_error("the contenders disagree");
}

CryptoPP::Integer to_cryptopp(const BigNum& x) {
  const Bytes bytes = x.to_bytes();
  return {bytes.data(), bytes.size()};
}

// A group, a block of exponents, and what the first of them should give.
struct Course {
  explicit Course(const char* name)
      : spec(named(name)),
        block(Random(1).exponents_below(spec.q, kBlockSize)),
        g(BigNum::from_bytes(spec.g)),
        x(BigNum::from_words(block[0])),
        power(g.pow_mod(x, spec.p)) {}

  GroupSpec spec;
  Exponents block;
  BigNum g;
  BigNum x;
  BigNum power;
};

// Prepares the base, and raises it to `count` exponents: one, or some blocks.
Contender ours(const Course& course, CpuPaths paths, std::size_t count) {
  Exponents exponents = course.block;
  if (count == 1) exponents = Random(1).exponents_below(course.spec.q, 1);
  const GroupPtr group = modp::make_group(course.spec, paths);
  const auto run = [=, expected = course.power.to_bytes(course.spec.p.bytes())] {
    const auto powers = group->prepare(group->generator(), {.count = std::min(count, kManyItems)});
    for (std::size_t done = 0; done < count; done += exponents.size()) {
      expect(powers->raise(exponents)[0] == expected);
    }
  };
  return {course.spec.name + (paths.ifma ? " IFMA" : " portable") + " x" + std::to_string(count),
          run, static_cast<double>(count)};
}

// Its Montgomery constants are made beforehand.
Contender openssl(const Course& course) {
  const std::shared_ptr<BN_MONT_CTX> constants(BN_MONT_CTX_new(), BN_MONT_CTX_free);
  BN_MONT_CTX_set(constants.get(), course.spec.p.get(), BigNum::context());
  return {"BN_mod_exp_mont_consttime", [&course, constants] {
            BigNum power;
            BN_mod_exp_mont_consttime(power.get(), course.g.get(), course.x.get(),
                                      course.spec.p.get(), BigNum::context(), constants.get());
            expect(power == course.power);
          }};
}

// With its tables made beforehand, for 64 powers of g. It is variable time.
Contender cryptopp(const Course& course) {
  using CryptoPP::Integer;
  const auto group = std::make_shared<CryptoPP::ModExpPrecomputation>();
  const auto tables = std::make_shared<CryptoPP::DL_FixedBasePrecomputationImpl<Integer>>();
  group->SetModulus(to_cryptopp(course.spec.p));
  tables->SetBase(*group, to_cryptopp(course.g));
  tables->Precompute(*group, static_cast<unsigned>(course.spec.q.bits()), 64);
  return {"Crypto++ with tables", [=, x = to_cryptopp(course.x), y = to_cryptopp(course.power)] {
            expect(tables->Exponentiate(*group, x) == y);
          }};
}

std::vector<CpuPaths> paths_that_differ() {
  if (usable_cpu_paths().ifma) return {usable_cpu_paths(), CpuPaths{}};
  return {CpuPaths{}};
}

const Case kSingle("modp single", [] {
  for (const char* name : {"modp-2048", "modp-3072"}) {
    const Course course(name);
    for (const CpuPaths paths : paths_that_differ()) race(ours(course, paths, 1), openssl(course));
  }
});

// The targets are those of a whole signature, of which the power is most.
const Case kBatch("modp batch", [] {
  const Course course("modp-3072");
  for (const CpuPaths paths : paths_that_differ()) {
    // The portable path would take seconds over a large job, and gains little from its size.
    const std::size_t count = paths.ifma ? kLargeJob : 2 * kBlockSize;
    race(ours(course, paths, count), openssl(course), paths.ifma ? 15 : 3);
    race(ours(course, paths, std::min(count, kManyItems)), cryptopp(course));
  }
});

}  // namespace
}  // namespace xtr::test
