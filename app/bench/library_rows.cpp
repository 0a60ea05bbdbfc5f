// The rows sign-warm/GROUP and verify-warm/GROUP: one call of xtr.hpp, as a server would make it.
#include "bench/rows.hpp"
#include "facade/xtr.hpp"
#include "format/key_file.hpp"

namespace xtr::app::bench {
namespace {

// Well past the point where the library takes a key to be in constant use.
constexpr std::size_t kWarmingCalls = 256;

SecretKey library_key(const Setting& setting) {
  const Bytes file = format::write_secret_key(fixed_key(setting, "alice"));
  return SecretKey::parse(as_text(file), {}, WeakGroups::allow);
}

Workload warmed(Workload workload) {
  for (std::size_t calls = 0; calls < kWarmingCalls; calls += workload.items) workload.run();
  return workload;
}

Workload signing(const Setting& setting) {
  const SecretKey key = library_key(setting);
  const auto signature = std::make_shared<std::string>();
  return warmed({1, [=] { *signature = sign(key, kMessage); },
                 [=] { expect(verify(key.public_key(), *signature, kMessage)); }});
}

Workload verification(const Setting& setting) {
  const SecretKey key = library_key(setting);
  std::vector<std::string> messages(kSingleItems, std::string(kMessage));
  for (std::size_t i = 0; i < kSingleItems; ++i) messages[i] += std::to_string(i);
  const std::vector<std::string> signatures = sign_batch(key, messages, Nonce::deterministic);
  const PublicKey sent = PublicKey::parse(key.public_key().to_json(), WeakGroups::allow);
  return warmed({kSingleItems,
                 [=] {
                   for (std::size_t i = 0; i < kSingleItems; ++i) {
                     expect(verify(sent, signatures[i], messages[i]));
                   }
                 },
                 [] {}});
}

}  // namespace

std::vector<Row> library_rows(const Group& group, const std::string& label) {
  if (dynamic_cast<const KeyGroup*>(&group) == nullptr) return {};
  return {{"sign-warm/" + label, signing, Shape::library},
          {"verify-warm/" + label, verification, Shape::library}};
}

}  // namespace xtr::app::bench
