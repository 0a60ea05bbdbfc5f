#include "scheme/signature.hpp"

#include "core/advice.hpp"
#include "core/hex.hpp"
#include "core/ledger.hpp"
#include "core/random.hpp"

namespace xtr::scheme {
namespace {

constexpr std::size_t kNoiseSize = 32;
constexpr std::size_t kMostKept = 8;

Bytes signer_id(const PublicKey& key) {
  return hash("signer", 32, {key.id(), key.whole_value_var().next});
}

ByteView view_of(const std::optional<Digest>& digest) {
  return digest ? ByteView(*digest) : ByteView();
}

Scalar hash_to_scalar(const KeyGroup& group, std::string_view label,
                      std::initializer_list<ByteView> parts) {
  return group.scalars()->reduce(hash(label, group.scalars()->bytes() + kScalarMargin, parts));
}

// Xors `text` into the end of the mask that g^a gives. It both masks and unmasks.
Bytes masked(const KeyGroup& group, ByteView signer, ByteView power, std::size_t size,
             ByteView text) {
  Bytes result = hash("mask", size, {signer, group.shared_value(power)});
  for (std::size_t i = 0; i < text.size(); ++i) result[size - text.size() + i] ^= text[i];
  return result;
}

Failure bad_signature() {
  return {Status::refused, "bad signature",
          "the message or the signature has been changed, or it was made in another context"};
}

// What can be said against a claim with no exponentiation.
void check_form(const Claim& claim, const ScalarField& field) {
  const Bytes& s = claim.signature.s;
  check_kind(claim.signature, !claim.digest);
  validate(s.size() == field.bytes(),
           "s: the length is not " + std::to_string(field.bytes()) + " bytes");
  if (!field.is_canonical(s).declassify()) throw bad_signature();  // s is public.
}

// `power` is g^s y^-h, which is g^a if the signature is good.
Verdict recover_var(const KeyGroup& group, ByteView signer, ByteView power, ByteView e) {
  if (group.is_identity_var(power)) return {{}, bad_signature()};
  const Bytes text = masked(group, signer, power, e.size(), e);
  const auto message = text.begin() + kRedundancySize;
  if (std::any_of(text.begin(), message, [](std::uint8_t byte) { return byte != 0; })) {
    return {{}, bad_signature()};
  }
  return {Bytes(message, text.end()), std::nullopt};
}

}  // namespace

Purpose::Purpose(std::string_view context, Subject subject) : context_(context), subject_(subject) {
  if (context.size() <= kMaxContextSize) return;
  throw Failure(Status::usage, "too long: the limit for a context is 64 KiB");
}

Bytes Purpose::bind(ByteView signer) const {
  if (subject_ == Subject::folder) return hash("folder", 32, {signer, as_bytes(context_)});
  return context_.empty() ? copy_of(signer) : hash("context", 32, {signer, as_bytes(context_)});
}

void check_kind(const Signature& signature, bool recoverable) {
  validate(signature.recoverable == recoverable,
           recoverable ? "the signature is detached: it holds no message"
                       : "the signature is not detached: it holds its own message",
           recoverable ? Advice::verify_detached : Advice::verify_recoverable);
}

void check_can_verify(const PublicKey& key) {
  validate(key.can_verify(), "the key has no public_next, so it cannot verify signatures",
           Advice::ask_for_whole_key);
}

Verifier::Verifier(std::span<const PublicKey> keys, Request request)
    : request_(std::move(request)) {
  // The keys share the job, so that all their tables together stay small.
  request_.count = ceil_div(request_.items(), std::max<std::size_t>(keys.size(), 1));
  for (const PublicKey& key : keys) {
    check_can_verify(key);
    key.group()->check_request(request_, {MethodKind::double_power});
    // A named method may take megabytes for a key, however small its share.
    trusted_.push_back(
        std::make_unique<Trusted>(key, request_.method.empty() || trusted_.size() < kMostKept));
  }
}

// Settles the claims that name this key, unless a conjugate key has already accepted them.
void Verifier::verify_under_var(Trusted& trusted, std::span<const Claim> claims,
                                const Purpose& purpose,
                                std::span<std::optional<Verdict>> verdicts) const {
  const KeyGroup& group = *trusted.key.group();
  const ScalarField& field = *group.scalars();
  const Fingerprint fingerprint = trusted.key.fingerprint();
  const auto names_it = [&](const Claim& claim) { return claim.signature.key == fingerprint; };
  if (std::ranges::none_of(claims, names_it)) return;
  Bytes signer;
  std::vector<std::size_t> pending;
  Exponents s(field.bits());
  Exponents minus_h(field.bits());
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const Signature& signature = claims[i].signature;
    if (!names_it(claims[i]) || (verdicts[i] && !verdicts[i]->failure)) continue;
    try {
      check_form(claims[i], field);
      if (signer.empty()) signer = purpose.bind(signer_id(trusted.key));  // A key line may fail.
    } catch (const Failure& failure) {
      verdicts[i] = {{}, failure, &trusted.key};
      continue;
    }
    pending.push_back(i);
    s.add(field.reduce(signature.s));
    minus_h.add(field.negate(
        hash_to_scalar(group, "challenge", {signer, view_of(claims[i].digest), signature.e})));
  }
  if (pending.empty()) return;
  std::optional<PublicPowers> passing;
  std::optional<PublicPowers>& prepared = trusted.is_kept ? trusted.powers : passing;
  if (const std::lock_guard lock(trusted.preparing); !prepared) {
    prepared = group.prepare_verifier_var(trusted.key.whole_value_var(), request_);
  }
  const std::vector<Bytes> powers = prepared->raise_var(s, minus_h);
  for (std::size_t j = 0; j < pending.size(); ++j) {
    verdicts[pending[j]] = recover_var(group, signer, powers[j], claims[pending[j]].signature.e);
    verdicts[pending[j]]->key = &trusted.key;
  }
}

std::vector<Verdict> Verifier::verify_var(std::span<const Claim> claims,
                                          const Purpose& purpose) const {
  std::vector<std::optional<Verdict>> settled(claims.size());
  for (const auto& trusted : trusted_) verify_under_var(*trusted, claims, purpose, settled);
  std::vector<Verdict> verdicts(claims.size());
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (settled[i]) {
      verdicts[i] = std::move(*settled[i]);
    } else {
      verdicts[i].failure = Failure(
          Status::refused, "the signature is by another key, " + to_hex(claims[i].signature.key),
          Advice::inspect_signer);
    }
  }
  return verdicts;
}

Bytes Verifier::verify_var(const Claim& claim, const Purpose& purpose) const {
  Verdict verdict = std::move(verify_var({&claim, 1}, purpose).front());
  if (verdict.failure) throw Failure(*verdict.failure);
  return std::move(verdict.message);
}

Signer::Signer(SecretKey key, const SigningOptions& options)
    : key_(std::move(key)),
      signer_id_(signer_id(key_.public_key())),
      generator_(key_.group().prepare(key_.group().generator(), options.request)) {
  if (options.deterministic) {
    verifier_.emplace(
        std::span(&key_.public_key(), 1),
        Request{.count = options.request.count, .one_at_a_time = options.request.one_at_a_time});
  }
}

std::vector<Signature> Signer::sign(std::span<const Message> messages,
                                    const Purpose& purpose) const {
  const KeyGroup& group = key_.group();
  const ScalarField& field = *group.scalars();
  const Bytes secret = key_.to_bytes();
  const Bytes signer = purpose.bind(signer_id_);
  const std::size_t noise_size = verifier_ ? 0 : kNoiseSize;
  const Bytes noise = random_bytes(noise_size * messages.size());

  std::vector<Scalar> nonces;
  nonces.reserve(messages.size());
  Exponents exponents(field.bits());
  for (const Message& message : messages) {
    validate(message.content.size() <= kMaxRecoverableSize,
             "too large: the limit for a recoverable message is 1 MiB",
             "a detached signature has no limit");
    const ByteView own_noise = ByteView(noise).subspan(nonces.size() * noise_size, noise_size);
    Scalar& a = nonces.emplace_back(hash_to_scalar(
        group, "nonce", {secret, own_noise, signer, view_of(message.digest), message.content}));
    a.words[0] |= a.is_zero().select(1, 0);
    exponents.add(a);
  }
  const std::vector<Bytes> powers = generator_.raise(exponents);

  std::vector<Signature> signatures(messages.size());
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const Message& message = messages[i];
    Signature& signature = signatures[i];
    signature.key = key_.public_key().fingerprint();
    signature.recoverable = !message.digest;
    signature.e =
        masked(group, signer, powers[i], kRedundancySize + message.content.size(), message.content);
    const Scalar h =
        hash_to_scalar(group, "challenge", {signer, view_of(message.digest), signature.e});
    signature.s = field.to_bytes(field.add(field.multiply(key_.scalar(), h), nonces[i]));
    // The pair is what gets published.
    declassify(signature.e);
    declassify(signature.s);
  }
  if (verifier_) check_own_work(messages, signatures, purpose);
  return signatures;
}

// One nonce with a right g^a and with a faulty one would give away the key.
void Signer::check_own_work(std::span<const Message> messages,
                            std::span<const Signature> signatures, const Purpose& purpose) const {
  const PhaseScope scope(Phase::validate);
  std::vector<Claim> claims;
  claims.reserve(messages.size());
  for (std::size_t i = 0; i < messages.size(); ++i) {
    claims.push_back({signatures[i], messages[i].digest});
  }
  for (const Verdict& verdict : verifier_->verify_var(claims, purpose)) {
    if (verdict.failure) throw std::runtime_error("a new signature is wrong: suspect a fault");
  }
}

}  // namespace xtr::scheme
