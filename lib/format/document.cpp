#include "format/document.hpp"

#include <nlohmann/json.hpp>

#include "core/advice.hpp"
#include "core/failure.hpp"
#include "format/key_line.hpp"
#include "format/text.hpp"

namespace xtr::format {
namespace {

struct Names {
  std::string_view type;
  std::string_view description;
};
constexpr std::array<Names, 6> kNames = {{{"xtr-group", "a group"},
                                          {"xtr-public-key", "a public key"},
                                          {"xtr-secret-key", "a secret key"},
                                          {"xtr-signature", "a signature"},
                                          {"xtr-encrypted", "an encrypted file"},
                                          {"xtr-manifest", "a folder's manifest"}}};

// Whether the mark is anywhere in a text that is not a JSON object.
bool prose_holds(ByteView file, std::string_view mark) {
  const std::string_view text = as_text(without_bom(file));
  const std::size_t start = text.find_first_not_of(kWhitespace);
  return start != std::string_view::npos && text[start] != '{' &&
         text.find(mark) != std::string_view::npos;
}

// Names the usual mix-ups, of which the parser could only say that they are not JSON.
ByteView expect_json(ByteView text) {
  const std::string_view all = as_text(text);
  const bool has_payload =
      all.starts_with(R"({"type":"xtr-encrypted")") && all.find('\n') < all.size() - 1;
  validate(!has_payload && !prose_holds(text, kArmorBegin), "this is an encrypted file",
           Advice::decrypt);
  validate(!starts_manifest(text) || trimmed(all).find('\n') == std::string_view::npos,
           "this is a folder's manifest", "it is verified against its folder, not against a file");
  validate(!prose_holds(text, "-----BEGIN "), "this is a PEM file, not JSON", Advice::import);
  validate(!starts_with_key_line(text), "this is a key line, which holds a public key alone");
  return text;
}

Kind kind_of(const Node& root) {
  validate(root.is_object() && root.find("type"), "not an xtr file: it has no type");
  const Node version = root["version"];
  const std::string type = root["type"].text();
  version.validate(
      version.count() <= (type == type_name(Kind::encrypted) ? kPassphraseVersion : kVersion),
      "format " + std::to_string(version.count()) + " is newer than this program",
      "upgrade xtr to read it");
  version.validate(version.count() > 0, "there is no format 0");
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (kNames[i].type == type) return static_cast<Kind>(i);
  }
  throw Failure(Status::invalid, "not an xtr file: its type is " + format::quoted(type));
}

}  // namespace

std::string_view type_name(Kind kind) { return kNames.at(static_cast<std::size_t>(kind)).type; }

std::string_view description(Kind kind) {
  return kNames.at(static_cast<std::size_t>(kind)).description;
}

bool starts_with_header(std::string_view text) {
  const std::string_view line = trimmed(text.substr(0, text.find('\n')));
  return line.starts_with('{') && line.find("\"xtr-encrypted\"") != std::string_view::npos;
}

bool starts_encrypted_file(ByteView start) {
  return starts_with_header(trimmed(as_text(without_bom(start)))) ||
         prose_holds(start, kArmorBegin);
}

bool starts_manifest(ByteView start) {
  return trimmed(as_text(without_bom(start))).starts_with(R"({"type":"xtr-manifest")");
}

Document::Document(ByteView text) : json_(expect_json(text)), kind_(kind_of(json_.root())) {}

const Document& Document::expect(std::initializer_list<Kind> kinds) const {
  const Kind wanted = *kinds.begin();
  validate(
      std::find(kinds.begin(), kinds.end(), kind_) != kinds.end(),
      "this is " + std::string(description(kind_)) + ", not " + std::string(description(wanted)),
      kind_ == Kind::public_key && wanted == Kind::secret_key
          ? "the secret key is the file that ends in .key"
          : "");
  return *this;
}

nlohmann::ordered_json start_document(Kind kind) {
  return {{"type", type_name(kind)}, {"version", kVersion}};
}

}  // namespace xtr::format
