#include "timing/subjects.hpp"

#include <set>

#include "arith/lanes/lanes.hpp"
#include "groups/registry.hpp"
#include "scheme/signature.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

using GroupPtr = std::shared_ptr<const Group>;

constexpr std::string_view kGroups[] = {"xtr-170",   "xtr-672", "oef36-30",  "sect283r1",
                                        "modp-3072", "luc-512", "curve25519"};

// Nearly all of its bits and windows are 0, so any short cut shows. Every group allows it as a key.
constexpr Word kFixedSecret = 2;

// Both kinds take the same steps, and so leave the caches and the predictors in the same state.
Scalar draw_secret(const Group& group, Random& random, Mask is_fixed) {
  const ScalarField& field = *group.scalars();
  Scalar secret = field.reduce(random.bytes(field.bytes() + scheme::kScalarMargin));
  Scalar fixed;
  fixed.words[0] = kFixedSecret;
  is_fixed.copy_if(secret.words, fixed.words);
  return secret;
}

// A table is as wide as for a long job, and a batch fills the lanes.
Draw raising(const GroupPtr& group, const Method& method) {
  const std::size_t count = method.serves == Serves::one ? 1 : kLanes;
  const auto powers = std::make_shared<const Powers>(group->prepare(
      group->generator(), {.method = std::string(method.name),
                           .count = method.serves == Serves::batch ? kManyItems : count}));
  return [=](Random& random, Mask is_fixed) -> Run {
    Exponents secrets(group->scalars()->bits());
    for (std::size_t i = 0; i < count; ++i) secrets.add(draw_secret(*group, random, is_fixed));
    return [=] { powers->raise(secrets); };
  };
}

// The key is fixed or random, and the nonce is always random. A deterministic signature would not
// do: it is verified, in a time that depends on the public key.
Draw signing(const KeyGroupPtr& group) {
  return [=](Random& random, Mask is_fixed) -> Run {
    const Bytes secret = group->scalars()->to_bytes(draw_secret(*group, random, is_fixed));
    const auto signer =
        std::make_shared<const scheme::Signer>(scheme::SecretKey::from_bytes(group, secret));
    return [=] { signer->sign(scheme::Message::detached({})); };
  };
}

}  // namespace

std::vector<Subject> subjects() {
  std::vector<Subject> all;
  std::set<const Family*> families;
  for (const std::string_view name : kGroups) {
    const GroupSpec spec = named(name);
    families.insert(spec.family);
    for (const CpuPaths paths : paths_for(spec)) {
      const GroupPtr group = make_group(spec, paths);
      const std::string prefix = spec.name + "/" + describe(paths) + "/";
      for (const Method* method : group->methods()) {
        if (method->kind != MethodKind::constant_time) continue;
        all.push_back(
            {prefix + std::string(method->name), [=] { return raising(group, *method); }});
      }
      if (!spec.family->has_keys) continue;
      all.push_back({prefix + "sign", [=] { return signing(key_group(spec, paths)); }});
    }
  }
  if (families.size() != groups::families().size()) {
    throw std::logic_error("a family has no group in the timing test");
  }
  return all;
}

Subject planted_leak() {
  return {"a planted leak", []() -> Draw {
            const GroupPtr group = make_group(named("xtr-170"), {});
            const auto powers = std::make_shared<const Powers>(group->prepare(group->generator()));
            return [=](Random& random, Mask is_fixed) -> Run {
              return [=, secret = draw_secret(*group, random, is_fixed)] {
                const ScalarField& field = *group->scalars();
                powers->raise(Exponents(field, secret));
                for (std::size_t i = 0; i < 32; ++i) {
                  if (bits_at(secret.words, i) != 0) field.multiply(secret, secret);
                }
              };
            };
          }};
}

}  // namespace xtr::test
