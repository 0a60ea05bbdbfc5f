#include "support/files.hpp"

#include <nlohmann/json.hpp>

#include "format/group_file.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

using Json = nlohmann::json;

// The file with these members replaced, or where they are null, removed.
std::string patched(const std::string& file, const Json& members) {
  Json json = Json::parse(file);
  json.merge_patch(members);
  return json.dump();
}

bool refuses_key(const std::string& text, std::string_view cause) {
  return fails(Status::invalid, cause, [&] { read_key(text); });
}

std::string nested(std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); }

TEST_CASE("a key reads the same however it was saved") {
  const std::string clean = known_key("xtr-170", "alice");
  const Json json = Json::parse(clean);
  std::string upper = json["secret"];
  std::transform(upper.begin(), upper.end(), upper.begin(), toupper);
  std::string with_escape = clean;
  with_escape.insert(with_escape.find("173950") + 1, "\\u003");
  std::string crlf;
  for (const char character : json.dump(1, '\t')) {
    crlf += character == '\n' ? "\r\n" : std::string(1, character);
  }
  for (const std::string& text :
       {"\xef\xbb\xbf" + clean, crlf, with_escape, "\n " + clean + " \r\n\n",
        patched(clean, {{"secret", upper}}),
        patched(clean, {{"note", {{"secret", "abc"}, {"deep", Json::parse(nested(14))}}}}),
        patched(clean, {{"note", "a \"secret\": \"12\""}}),
        patched(clean, {{"group", vectors("groups.json")["xtr-170"]}})}) {
    INFO(text);
    CHECK(format::write_secret_key(read_secret_key(text)) ==
          format::write_secret_key(read_secret_key(clean)));
  }
}

TEST_CASE("every string reads as the plain parser reads it") {
  const std::string text = R"(["", "0", "1 ", "ab cd", "\u0030 x", "12\u0033", "a\":", "\\", ":",
      "[[[[[[[[[[[[[[[[[", "dé", {"ab" : "cd"}])";
  const Json expected = Json::parse(text);
  const format::Json json(as_bytes(text));
  const std::vector<format::Node> items = json.root().items();
  REQUIRE(items.size() == expected.size());
  for (std::size_t i = 0; i + 1 < items.size(); ++i) {
    CHECK(items[i].text() == expected[i].get<std::string>());
  }
  CHECK(items.back()["ab"].text() == "cd");
}

TEST_CASE("each fault in a file's JSON is named") {
  const std::string key = known_key("xtr-170", "alice");
  CHECK(refuses_key(" \n", "empty"));
  CHECK(refuses_key("\xff\xfe{", "UTF-16"));
  CHECK(refuses_key(key + std::string(1, '\0'), "NUL"));
  CHECK(refuses_key(key + "\n" + key, "follows the JSON value, on line 2"));
  CHECK(refuses_key(key.substr(0, 50), "cut short"));
  CHECK(refuses_key("{\n\"a\": \"\xff\"}", "JSON, on line 2"));
  CHECK(refuses_key(R"({"version":1,)" + key.substr(1), "'version' is there twice"));
  CHECK(refuses_key(patched(key, {{"deep", Json::parse(nested(16))}}), "16 deep"));
  CHECK(refuses_key(R"({"a":[{"b":1,"\u0062":2}]})", "'b' is there twice"));
  CHECK(refuses_key("[1e999]", "too large"));
  CHECK(refuses_key(R"({"a":"12\)", "cut short"));
  CHECK(refuses_key("[]", "no type"));
  CHECK(refuses_key("-----BEGIN PUBLIC KEY-----\n", "PEM"));
  CHECK(refuses_key(std::string(format::kArmorBegin), "encrypted file"));
  CHECK(refuses_key(patched(key, {{"type", "ssh"}}), "its type is 'ssh'"));
  CHECK(refuses_key(patched(key, {{"type", 1}}), "type: not a string"));
  CHECK(refuses_key(patched(key, {{"type", "xtr-group"}}), "a group, not a public key"));
  CHECK(refuses_key(patched(key, {{"version", 2}}), "newer"));
  CHECK(refuses_key(patched(key, {{"version", 0}}), "no format 0"));
  CHECK(refuses_key(patched(key, {{"version", 1.5}}), "version: not a whole number"));
}

TEST_CASE("each fault in a key is named") {
  const std::string key = known_key("xtr-170", "alice");
  const Json bob = Json::parse(known_key("xtr-170", "bob"));
  const BigNum q = named("xtr-170").q;
  const auto refuses = [&](const Json& members, std::string_view cause) {
    return refuses_key(patched(key, members), cause);
  };
  CHECK(refuses({{"public", nullptr}}, "public: the member is missing"));
  CHECK(refuses({{"public", "0g"}}, "public: not pairs of hex"));
  CHECK(refuses({{"public", bob["public"]}}, "public: it does not match"));
  CHECK(refuses({{"public_next", bob["public_next"]}}, "public_next: it does not match"));
  CHECK(refuses({{"public_next", nullptr}}, "public_next: the member is missing"));
  CHECK(refuses({{"public_next", ""}}, "public_next: it is empty"));
  CHECK(refuses({{"fingerprint", std::string(32, '0')}}, "fingerprint"));
  CHECK(refuses({{"secret", "01"}}, "not 20 bytes"));
  CHECK(refuses({{"secret", std::string(40, '0')}}, "between 0 and q"));
  CHECK(refuses({{"secret", (q + 1).to_hex()}}, "between 0 and q"));
  CHECK(refuses({{"secret", (q - 1).to_hex()}}, "three values"));
  CHECK(refuses({{"a", {{"secret", Json::parse(key)["secret"]}}}, {"secret", "#0"}}, "not pairs"));
  CHECK(refuses({{"secret", "12x4"}}, "secret: not pairs of hex"));
  CHECK(refuses({{"group", "xtr-171"}}, "no group is named 'xtr-171'"));
  CHECK(refuses({{"group", "luc-512"}}, "has no keys"));
  CHECK(refuses({{"group", 5}}, "group: not a JSON object"));
  CHECK(refuses({{"group", {{"family", "rsa"}}}}, "no family 'rsa'"));
  CHECK(
      refuses({{"group", {{"family", "xtr"}, {"m", 1}, {"p", "-5"}}}}, "group.p: not an integer"));
  CHECK(refuses({{"group", {{"family", "ecc2"}, {"polynomial", 5}}}}, "not a JSON array"));
  CHECK(refuses({{"group", {{"family", "xtr"}, {"p", "5"}, {"m", 2}, {"binomial", 0}}}}, "is 0"));
  CHECK(refuses_key(
      patched(known_key("oakley-3", "bob"), {{"type", "xtr-public-key"}, {"public_next", "00"}}),
      "xtr family alone"));
}

TEST_CASE("a protected key opens only with its passphrase, under its own public key") {
  const scheme::SecretKey key = read_secret_key(known_key("xtr-170", "alice"));
  const auto sealed_under = [&](std::string_view passphrase) {
    const auto secret = scheme::seal_secret(key, as_bytes(passphrase), scheme::kMinLogN);
    return Json{{"secret",
                 {{"kdf", "scrypt"},
                  {"log_n", secret.log_n},
                  {"salt", to_hex(secret.salt)},
                  {"sealed", to_hex(secret.sealed)}}}};
  };
  const auto opens_not = [](const char* owner, const Json& members) {
    return fails(Status::refused, "wrong passphrase",
                 [&] { read_secret_key(patched(known_key("xtr-170", owner), members)); });
  };
  const std::string file = patched(known_key("xtr-170", "alice"), sealed_under("correct horse"));
  CHECK(read_secret_key(file).to_bytes() == key.to_bytes());
  CHECK(sealed_under("a")["secret"]["salt"] != sealed_under("a")["secret"]["salt"]);
  CHECK(opens_not("alice", sealed_under("another")));
  CHECK(opens_not("bob", sealed_under("correct horse")));
  CHECK(fails(Status::usage, "empty", [&] { sealed_under(""); }));
  CHECK(refuses_key(patched(file, {{"secret", {{"kdf", "argon2"}}}}), "not scrypt"));
  CHECK(refuses_key(patched(file, {{"secret", {{"log_n", 9}}}}), "10 to 20"));
  CHECK(refuses_key(patched(file, {{"secret", {{"log_n", 21}}}}), "10 to 20"));
  CHECK(refuses_key(patched(file, {{"secret", {{"salt", "00"}}}}), "secret.salt: the length"));
  CHECK(refuses_key(patched(file, {{"public_next", nullptr}}), "missing"));
}

TEST_CASE("each fault in a signature is named") {
  const std::string file =
      vectors("schemes.json")["xtr-170"]["signed_by_alice"][1]["signature"].dump();
  const auto refuses = [&](const Json& members, std::string_view cause) {
    return fails(Status::invalid, cause, [&] { read_signature(patched(file, members)); });
  };
  CHECK(refuses({{"recoverable", "yes"}}, "neither true nor false"));
  CHECK(refuses({{"key", "00"}}, "key: the length"));
  CHECK(refuses({{"e", std::string(62, '0')}}, "shorter than 32"));
  CHECK(refuses({{"e", std::string(2 * (33 + scheme::kMaxRecoverableSize), '0')}}, "1 MiB"));
  CHECK(refuses({{"s", ""}}, "s: the length"));
  CHECK(refuses({{"s", std::string(258, '0')}}, "s: the length"));
}

TEST_CASE("a group file keeps how it was made") {
  const std::string file =
      format::write_group(named("xtr-170"), {{"grüß\x1b", groups::Search::nice}});
  const auto derivation_of = [](const std::string& text) {
    return format::read_derivation(format::Document(as_bytes(text))).value();
  };
  CHECK(derivation_of(file).seed == "grüß\x1b");
  CHECK(derivation_of(file).search == groups::Search::nice);
  CHECK(fails(Status::invalid, "primes", [&] { derivation_of(patched(file, {{"primes", "x"}})); }));
}

}  // namespace
}  // namespace xtr::test
