#include <cryptopp/eprecomp.h>
#include <cryptopp/modexppc.h>

#include "modp/family.hpp"
#include "peers/libraries.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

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
  const KeyGroupPtr group = key_group(course.spec, paths);
  const auto run = [=, expected = course.power.to_bytes(course.spec.p.bytes())] {
    const auto powers =
        group->prepare(group->generator(), {count == 1 ? "window" : "table", count});
    for (std::size_t done = 0; done < count; done += exponents.size()) {
      expect(powers.raise(exponents)[0] == expected);
    }
  };
  return {"exp/" + course.spec.name + (count == 1 ? "/window" : "/table") + ", " + describe(paths),
          run, static_cast<double>(count)};
}

// With its tables made beforehand, for 64 powers of g. It is variable time.
Contender cryptopp(const Course& course) {
  using CryptoPP::Integer;
  const auto group = std::make_shared<CryptoPP::ModExpPrecomputation>();
  const auto tables = std::make_shared<CryptoPP::DL_FixedBasePrecomputationImpl<Integer>>();
  group->SetModulus(to_cryptopp(course.spec.p));
  tables->SetBase(*group, to_cryptopp(course.g));
  tables->Precompute(*group, static_cast<unsigned>(course.spec.q.bits()), 64);
  return {"Crypto++ fixed base", [=, x = to_cryptopp(course.x), y = to_cryptopp(course.power)] {
            expect(tables->Exponentiate(*group, x) == y);
          }};
}

const Case kPowers("modp", [] {
  const Course course("modp-3072");
  for (const CpuPaths paths : paths_for(course.spec)) {
    race(ours(course, paths, 1), openssl_power(course.spec, course.x));
    race(ours(course, paths, kManyItems), cryptopp(course), 3);
  }
});

}  // namespace
}  // namespace xtr::test
