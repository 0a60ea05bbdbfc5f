// The rows OPERATION/GROUP: each command's work, less its files and its start-up.
#include "bench/rows.hpp"
#include "core/parallel.hpp"
#include "format/container.hpp"
#include "format/signature_file.hpp"
#include "groups/generate.hpp"
#include "groups/registry.hpp"
#include "scheme/dh.hpp"

namespace xtr::app::bench {
namespace {

using scheme::PublicKey;
using scheme::SecretKey;

template <class T>
std::shared_ptr<T> shared(T value) {
  return std::make_shared<T>(std::move(value));
}

KeyGroupPtr group_of(const Setting& setting) {
  return groups::with_keys(setting.group, Status::usage);
}

Digest digest_of(std::size_t index) { return sha256(four_bytes(index)); }

Bytes encrypt(const PublicKey& recipient) {
  MemorySource source(as_bytes(kMessage));
  Reader reader(source);
  MemorySink sink;
  format::encrypt({&recipient, 1}, reader, sink);
  return sink.bytes;
}

bool decrypts(const SecretKey& key, ByteView file) {
  MemorySource source(file);
  Reader reader(source);
  MemorySink sink;
  format::EncryptedFile(reader).decrypt(key, sink);
  return as_text(sink.bytes) == kMessage;
}

// With a Signer for each `batch` of the claims.
void sign_all(const SecretKey& key, bool deterministic, std::span<scheme::Claim> claims,
              std::size_t batch, std::size_t threads) {
  for (std::size_t start = 0; start < claims.size(); start += batch) {
    const scheme::Signer signer(key, {deterministic, {.count = batch}});
    run_blocks_in_order(threads, batch, [&](std::size_t first, std::size_t size) {
      std::vector<scheme::Message> messages(size);
      for (std::size_t i = 0; i < size; ++i) messages[i].digest = digest_of(start + first + i);
      std::vector<scheme::Signature> signatures = signer.sign(messages);
      for (std::size_t i = 0; i < size; ++i) {
        claims[start + first + i] = {std::move(signatures[i]), messages[i].digest};
      }
      return [] {};
    });
  }
}

void verify_all(const PublicKey& key, std::span<const scheme::Claim> claims, std::size_t batch,
                std::size_t threads) {
  for (std::size_t start = 0; start < claims.size(); start += batch) {
    const scheme::Verifier verifier({&key, 1}, {.count = batch});
    run_blocks_in_order(threads, batch, [&](std::size_t first, std::size_t size) {
      for (const auto& verdict : verifier.verify_var(claims.subspan(start + first, size))) {
        expect(!verdict.failure);
      }
      return [] {};
    });
  }
}

Workload params(const Setting& setting) {
  const GroupSpec& like = setting.group->spec();
  const groups::Sizes sizes = {like.family, like.p.bits(), like.q.bits()};
  const auto made = shared(GroupSpec());
  return {1,
          [=] {
            *made = groups::with_generator_var(groups::find_primes_var(sizes, {"bench"}), "bench",
                                               setting.paths);
          },
          [=] { groups::Registry(setting.paths).load(*made); }};
}

Workload keygen(const Setting& setting) {
  const KeyGroupPtr group = group_of(setting);
  const auto made = shared(PublicValue());
  return {1, [=] { *made = SecretKey::generate(group).public_key().value(); },
          [=] { group->check_public(*made); }};
}

Workload dh(const Setting& setting) {
  const SecretKey alice = fixed_key(setting, "alice");
  const SecretKey bob = fixed_key(setting, "bob");
  const auto agreed = shared(Bytes());
  return {1,
          [=] {
            const PublicKey& sent = bob.public_key();
            *agreed = scheme::agree(alice, PublicKey::checked(sent.group(), sent.value()));
          },
          [=] { expect(*agreed == scheme::agree(bob, alice.public_key())); }};
}

Workload encryption(const Setting& setting) {
  const SecretKey bob = fixed_key(setting, "bob");
  const auto file = shared(Bytes());
  return {1, [=] { *file = encrypt(bob.public_key()); }, [=] { expect(decrypts(bob, *file)); }};
}

Workload decryption(const Setting& setting) {
  const SecretKey bob = fixed_key(setting, "bob");
  return {1, [bob, file = encrypt(bob.public_key())] { expect(decrypts(bob, file)); }, [] {}};
}

template <Shape Kind>
Workload signing(const Setting& setting) {
  const SecretKey alice = fixed_key(setting, "alice");
  const std::size_t items = Kind == Shape::batch ? setting.batch_items : 1;
  const std::size_t threads = Kind == Shape::batch ? setting.threads : 1;
  const auto claims = shared(std::vector<scheme::Claim>(items));
  return {items, [=] { sign_all(alice, false, *claims, items, threads); },
          [=] {
            for (std::size_t i = 0; i < items; i += items / kSingleItems + 1) {
              verify_all(alice.public_key(), {&(*claims)[i], 1}, 1, 1);
            }
          },
          threads};
}

// The signatures are the same on every path, so they are made on the quickest.
template <Shape Kind>
Workload verification(const Setting& setting) {
  const SecretKey alice = fixed_key(setting, "alice");
  const std::size_t items = Kind == Shape::batch ? setting.batch_items : kSingleItems;
  const std::size_t batch = Kind == Shape::batch ? items : 1;
  const std::size_t threads = Kind == Shape::batch ? setting.threads : 1;
  const auto claims = shared(std::vector<scheme::Claim>(items));
  const KeyGroupPtr quickest =
      groups::with_keys(make_group(alice.group().spec(), usable_cpu_paths()), Status::usage);
  sign_all(alice.on(quickest), true, *claims, items, usable_cores());
  const PublicKey sent = PublicKey::checked(group_of(setting), alice.public_key().value());
  return {items, [=] { verify_all(sent, *claims, batch, threads); }, [] {}, threads};
}

}  // namespace

std::vector<Row> operation_rows(const Group& group, const std::string& label) {
  if (dynamic_cast<const KeyGroup*>(&group) == nullptr) return {};
  std::vector<Row> rows = {{"keygen/" + label, keygen},
                           {"dh/" + label, dh},
                           {"encrypt/" + label, encryption},
                           {"decrypt/" + label, decryption},
                           {"sign/" + label, signing<Shape::single>},
                           {"verify/" + label, verification<Shape::single>},
                           {"batch-sign/" + label, signing<Shape::batch>, Shape::batch},
                           {"batch-verify/" + label, verification<Shape::batch>, Shape::batch}};
  const GroupSpec& spec = group.spec();
  if (spec.m <= 1 && groups::in_range({spec.family, spec.p.bits(), spec.q.bits()})) {
    rows.insert(rows.begin(), {"params/" + label, params});
  }
  return rows;
}

}  // namespace xtr::app::bench
