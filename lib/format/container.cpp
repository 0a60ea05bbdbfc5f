#include "format/container.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "core/advice.hpp"
#include "core/hex.hpp"
#include "core/random.hpp"
#include "format/key_file.hpp"
#include "format/signature_file.hpp"
#include "scheme/payload.hpp"

namespace xtr::format {
namespace {

constexpr std::size_t kMaxRecipients = 1024;

void check_distinct(const std::vector<scheme::Envelope>& envelopes) {
  std::set<scheme::Fingerprint> seen;
  for (const scheme::Envelope& envelope : envelopes) {
    validate(seen.insert(envelope.key).second,
             "the key " + to_hex(envelope.key) + " is a recipient twice");
  }
}

void write_file(const nlohmann::ordered_json& header, ByteView file_key, Reader& plaintext,
                Sink& sink, Encoding encoding) {
  std::optional<ArmorSink> armor;
  Sink& out = encoding == Encoding::armored ? armor.emplace(sink) : sink;
  const std::string line = dump(header, Layout::one_line);
  plaintext.peek(1);  // An input that cannot be read at all leaves no output.
  out.write(as_bytes(line));
  scheme::seal_payload(file_key, without_newline(as_bytes(line)), plaintext, out);
  if (armor) armor->finish();
}

bool starts_with_header(Reader& reader) {
  const ByteView line = without_bom(reader.peek_line(kMaxJsonSize + 1), Advice::saved_as_utf16);
  return format::starts_with_header(as_text(line));
}

std::vector<scheme::Envelope> read_envelopes(const Node& nodes) {
  check_recipient_count(nodes.size());
  std::vector<scheme::Envelope> envelopes;
  envelopes.reserve(nodes.size());
  for (const Node& node : nodes.items()) {
    envelopes.push_back({read_fingerprint(node["key"]), node["ephemeral"].hex(),
                         node["wrapped"].hex(scheme::kWrappedSize)});
  }
  check_distinct(envelopes);
  return envelopes;
}

// Past the header, a fault in the armor is damage like any other.
template <class Action>
auto read_payload(Action action) {
  try {
    return action();
  } catch (const Failure& failure) {
    if (failure.status() != Status::invalid) throw;
    throw Failure(Status::refused, failure.what(), failure.hint());
  }
}

}  // namespace

void check_recipient_count(std::size_t count) {
  validate(count >= 1 && count <= kMaxRecipients, "a file has from 1 to 1024 recipients");
}

void encrypt(std::span<const scheme::PublicKey> recipients, Reader& plaintext, Sink& sink,
             Encoding encoding) {
  check_recipient_count(recipients.size());
  const Bytes file_key = random_bytes(scheme::kFileKeySize);
  const std::vector<scheme::Envelope> envelopes = scheme::wrap(recipients, file_key);
  check_distinct(envelopes);
  nlohmann::ordered_json header = start_document(Kind::encrypted);
  for (const scheme::Envelope& envelope : envelopes) {
    header["recipients"].push_back({{"key", to_hex(envelope.key)},
                                    {"ephemeral", to_hex(envelope.ephemeral)},
                                    {"wrapped", to_hex(envelope.wrapped)}});
  }
  write_file(header, file_key, plaintext, sink, encoding);
}

void encrypt_with_passphrase(ByteView passphrase, Reader& plaintext, Sink& sink, Encoding encoding,
                             std::size_t log_n) {
  const Bytes file_key = random_bytes(scheme::kFileKeySize);
  nlohmann::ordered_json header = start_document(Kind::encrypted);
  header["version"] = kPassphraseVersion;
  header["passphrase"] =
      sealed_members(scheme::seal_file_key(file_key, passphrase, log_n), "wrapped");
  write_file(header, file_key, plaintext, sink, encoding);
}

EncryptedFile::EncryptedFile(Reader& reader) : reader_(&reader) {
  validate(!reader.peek(1).empty(), "the file is empty");
  if (!starts_with_header(reader) && ArmorSource::begins_in(reader)) {
    reader_ = &decoded_.emplace(armor_.emplace(reader));
  }
  validate(starts_with_header(*reader_), "not an encrypted file", Advice::inspect_file);
  const ByteView line = reader_->take(reader_->peek_line(kMaxJsonSize + 1).size());
  validate(line.back() == '\n', line.size() > kMaxJsonSize
                                    ? "too large: the limit for a header is 4 MiB"
                                    : "the header is cut short");
  header_ = copy_of(line.first(line.size() - 1));
  in_member("header", [&] { read_header(); });
}

// With both, a recipient could make a file that seems to come from one who knows the passphrase.
void EncryptedFile::read_header() {
  const Document document(header_);
  const Node root = document.expect({Kind::encrypted}).root();
  validate(!root.find("passphrase") || !root.find("recipients"),
           "a file has a passphrase or recipients, never both");
  if (root["version"].count() == kPassphraseVersion) {
    sealed_ = read_sealed(root["passphrase"], "wrapped", scheme::kWrappedSize);
  } else {
    envelopes_ = read_envelopes(root["recipients"]);
  }
}

const scheme::Envelope* EncryptedFile::find(const scheme::PublicKey& key) const {
  for (const scheme::Envelope& envelope : envelopes_) {
    if (envelope.key == key.fingerprint()) return &envelope;
  }
  return nullptr;
}

Failure EncryptedFile::wrong_key() const {
  if (sealed_) {
    return {Status::refused, "the file is encrypted under a passphrase, not to a key",
            Advice::decrypt_with_passphrase};
  }
  const std::size_t others = envelopes_.size() - 1;
  return {Status::refused,
          "wrong key: the file is encrypted to " + to_hex(envelopes_.front().key) +
              (others == 0 ? "" : " and " + std::to_string(others) + " more"),
          Advice::inspect_keys};
}

void EncryptedFile::decrypt(const scheme::SecretKey& key, Sink& sink) {
  const scheme::Envelope* envelope = find(key.public_key());
  if (envelope == nullptr) throw wrong_key();
  decrypt(FileKey{scheme::unwrap(key, *envelope)}, sink);
}

FileKey EncryptedFile::unlock(ByteView passphrase) const {
  if (sealed_) return {scheme::open_file_key(*sealed_, passphrase)};
  throw Failure(Status::refused, "the file is encrypted to keys, not under a passphrase");
}

void EncryptedFile::decrypt(const FileKey& key, Sink& sink) {
  read_payload([&] { scheme::open_payload(key.bytes, header_, *reader_, sink); });
}

std::uint64_t EncryptedFile::plaintext_size() {
  return read_payload([&] { return scheme::measure_payload(*reader_); });
}

}  // namespace xtr::format
