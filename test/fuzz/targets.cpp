#include "fuzz/targets.hpp"

#include <map>

#include "commands/numbers.hpp"
#include "format/exchange.hpp"
#include "format/group_file.hpp"
#include "format/key_reader.hpp"
#include "format/manifest.hpp"
#include "format/signature_file.hpp"
#include "support/files.hpp"

namespace xtr::test {
namespace {

void insist(bool holds) {
  if (!holds) throw std::logic_error("a property does not hold");
}

// A Failure in what must work is a finding, not a refusal.
void insist_on(const std::function<bool()>& property) {
  insist(status_of([&] { insist(property()); }) == 0);
}

const scheme::SecretKey& bob() {
  static const scheme::SecretKey key = read_secret_key(known_key("xtr-170", "bob"));
  return key;
}

void key(ByteView input) {
  groups::Registry registry(usable_cpu_paths());
  const format::Document document(input);
  const GroupSpec& spec = format::read_group(document, registry)->spec();
  format::read_derivation(document);
  insist_on([&] {
    const format::Document again(as_bytes(format::write_group(spec)));
    return format::read_group(again, registry)->spec() == spec;
  });
  if (document.kind() == format::Kind::group) return;
  const std::string text =
      format::write_public_key(format::KeyFile(document, registry).public_key());
  insist_on([&] { return format::write_public_key(read_key(text).public_key()) == text; });
}

void signature(ByteView input) {
  const scheme::Signature read = format::parse_signature(as_text(input));
  insist_on([&] { return text_of(read_signature(as_text(input))) == text_of(read); });
  insist_on([&] { return text_of(read_signature(text_of(read))) == text_of(read); });
  static const scheme::Verifier verifier({&bob().public_key(), 1});
  const Bytes message = verifier.verify_var(claim_of(read, as_bytes("abc")));
  insist(!read.recoverable || as_text(message) == "abc");
}

format::ManifestFile read_manifest(ByteView text) {
  MemorySource source(text);
  Reader reader(source);
  return format::ManifestFile(reader);
}

// A fuzzer cannot sign, so the entries are read whatever the signature is worth.
void manifest(ByteView input) {
  const format::ManifestFile file = read_manifest(input);
  format::Manifest::Cursor cursor(file.manifest());
  static const scheme::Signer signer(bob());
  insist_on([&] {
    MemorySink text;
    format::write_manifest(file.manifest(), signer, {}, text);
    const format::ManifestFile again = read_manifest(text.bytes);
    format::Manifest::Cursor other(again.manifest());
    while (const std::optional<format::Entry> entry = cursor.next()) {
      const format::Entry same = other.next().value();
      insist(("/" + entry->path + "/").find("/../") == std::string::npos);
      insist(same.path == entry->path && same.kind == entry->kind &&
             same.content == entry->content);
    }
    return !other.next();
  });
}

void container(ByteView input) { insist(as_text(decrypted(bob(), input)) == "abc"); }

void passphrase(ByteView input) {
  MemorySource source(input);
  Reader reader(source);
  format::EncryptedFile file(reader);
  // More could take a gigabyte, and finds nothing new.
  if (file.under_passphrase() && file.under_passphrase()->log_n > scheme::kMinLogN) return;
  MemorySink sink;
  file.decrypt(file.unlock(as_bytes("correct horse")), sink);
  insist(as_text(sink.bytes) == "abc");
}

// As a key list, less the names of files.
void key_list(ByteView input) {
  groups::Registry registry(usable_cpu_paths());
  format::KeyReader reader(registry);
  std::vector<Bytes> texts;
  for (const std::string_view entry : format::first_entries(input, 16)) {
    texts.push_back(copy_of(as_bytes(entry)));
  }
  for (const auto& outcome : reader.read_each(texts)) {
    const scheme::PublicKey& key = outcome.get().public_key();
    const std::string json = format::write_public_key(key);
    const std::string line = format::write_key_line(key);
    insist_on([&] {
      return format::write_public_key(reader.read(as_bytes(line)).public_key()) == json &&
             format::write_key_line(reader.read(as_bytes(json)).public_key()) == line;
    });
  }
}

Bytes unarmored(ByteView text) {
  MemorySource source(text);
  Reader reader(source);
  format::ArmorSource armor(reader);
  return copy_of(Reader(armor).take(text.size()));
}

void armor(ByteView input) {
  const Bytes bytes = unarmored(input);
  MemorySink sink;
  format::ArmorSink armor(sink);
  armor.write(bytes);
  armor.finish();
  insist_on([&] { return unarmored(sink.bytes) == bytes; });
}

void foreign(ByteView input) {
  groups::Registry registry(usable_cpu_paths());
  // A forged file could ask for any number of rounds of key derivation.
  const format::PassphraseSource none = []() -> Bytes { throw Failure(Status::usage, "none"); };
  const format::Exchanged item = format::import_foreign(input, registry, none);
  insist_on([&] {
    const Bytes exported = export_foreign(item, format::ModpUse::dsa).bytes;
    const format::Exchanged again = format::import_foreign(exported, registry, none);
    return again.group == item.group &&
           export_foreign(again, format::ModpUse::dsa).bytes == exported;
  });
}

void exponents(ByteView input) {
  const bool reduced = input.size() % 2 == 0;
  const app::ExponentSyntax syntax = {
      reduced ? std::optional(bob().group().spec().q) : std::nullopt,
      as_text(input).find(':') != std::string_view::npos};
  MemorySource source(input);
  Reader reader(source);
  format::Lines lines(reader);
  while (const auto item = syntax.next_item(lines)) {
    insist_on([&] { return syntax.exponent("0x" + item->a.to_hex()) == item->a; });
  }
}

}  // namespace

bool fuzz(std::string_view target, ByteView input) {
  static const std::map<std::string_view, void (*)(ByteView)> targets = {
      {"key", key},           {"signature", signature}, {"container", container},
      {"armor", armor},       {"import", foreign},      {"exponents", exponents},
      {"manifest", manifest}, {"key-list", key_list},   {"passphrase", passphrase}};
  return status_of([&] { targets.at(target)(input); }) == 0;
}

}  // namespace xtr::test
