#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace xtr::test {
namespace {

using format::Encoding;

constexpr std::size_t kChunk = 65536;
constexpr std::size_t kSealedChunk = kChunk + Aead::kTagSize;

const scheme::SecretKey& bob() {
  static const scheme::SecretKey key = read_secret_key(known_key("xtr-170", "bob"));
  return key;
}

std::string to_bob(std::size_t size, Encoding encoding = Encoding::binary) {
  return std::string(as_text(encrypted({&bob().public_key(), 1}, pattern(size), encoding)));
}

bool refuses(const std::string& file, Status status, std::string_view cause) {
  return fails(status, cause, [&] { decrypted(bob(), as_bytes(file)); });
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST_CASE("files round-trip at the edges of chunks and of base64") {
  const Encoding encoding = GENERATE(Encoding::binary, Encoding::armored);
  const std::size_t size = GENERATE(0, 1, 2, kChunk - 1, kChunk, kChunk + 1, 2 * kChunk);
  const std::string file = to_bob(size, encoding);
  CHECK(decrypted(bob(), as_bytes(file)) == pattern(size));
  MemorySource source(as_bytes(file));
  Reader reader(source);
  CHECK(format::EncryptedFile(reader).plaintext_size() == size);
}

TEST_CASE("recipients may be in different groups, but not the same key") {
  const scheme::SecretKey carol = read_secret_key(known_key("sect283k1", "alice"));
  const Bytes file = encrypted(std::vector{carol.public_key(), bob().public_key()}, pattern(5));
  CHECK(decrypted(carol, file) == pattern(5));
  CHECK(decrypted(bob(), file) == pattern(5));
  CHECK(fails(Status::refused, "wrong key",
              [&] { decrypted(read_secret_key(known_key("xtr-170", "alice")), file); }));
  CHECK(
      fails(Status::invalid, "twice", [&] { encrypted(std::vector(2, carol.public_key()), {}); }));
  CHECK(fails(Status::invalid, "1 to 1024", [&] { encrypted({}, {}); }));
}

TEST_CASE("flipping any bit of a file, or cutting it anywhere, is refused") {
  Bytes file = copy_of(as_bytes(to_bob(3)));
  for (std::size_t at = 0; at < file.size(); ++at) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      file[at] ^= static_cast<std::uint8_t>(1U << bit);
      CHECK(status_of([&] { decrypted(bob(), file); }) != 0);
      file[at] ^= static_cast<std::uint8_t>(1U << bit);
    }
    CHECK(status_of([&] { decrypted(bob(), ByteView(file).first(at)); }) ==
          (at > as_text(file).find('\n') ? 1 : 3));
  }
}

TEST_CASE("chunks cannot be dropped, moved or added, and only good ones are released") {
  const std::string file = to_bob(3 * kChunk);
  const std::string start = file.substr(0, file.size() - 3 * kSealedChunk);
  const auto chunk = [&](std::size_t i) {
    return file.substr(start.size() + i * kSealedChunk, kSealedChunk);
  };
  CHECK(refuses(start + chunk(0) + chunk(1), Status::refused, "damaged"));
  CHECK(refuses(start + chunk(1) + chunk(0) + chunk(2), Status::refused, "damaged"));
  CHECK(refuses(file + chunk(2), Status::refused, "damaged"));

  const std::string damaged = start + chunk(0) + chunk(2) + chunk(2);
  MemorySource source(as_bytes(damaged));
  Reader reader(source);
  MemorySink sink;
  CHECK_THROWS(format::EncryptedFile(reader).decrypt(bob(), sink));
  CHECK(sink.bytes == pattern(kChunk));
}

TEST_CASE("an empty chunk after a full one is refused before any key is tried") {
  const std::string file = to_bob(kChunk) + std::string(Aead::kTagSize, 'x');
  MemorySource source(as_bytes(file));
  Reader reader(source);
  CHECK(fails(Status::refused, "damaged", [&] { format::EncryptedFile(reader).plaintext_size(); }));
}

TEST_CASE("each fault in a header is named") {
  const std::string file = to_bob(0);
  const std::string header = file.substr(0, file.find('\n'));
  const std::string payload = file.substr(header.size());
  const auto changed = [&](const char* pointer, const nlohmann::json& value) {
    nlohmann::json json = nlohmann::json::parse(header);
    json[nlohmann::json::json_pointer(pointer)] = value;
    return json.dump() + payload;
  };
  const nlohmann::json envelope = nlohmann::json::parse(header)["recipients"][0];
  CHECK(refuses("", Status::invalid, "empty"));
  CHECK(refuses("hello\n", Status::invalid, "not an encrypted file"));
  CHECK(refuses(header, Status::invalid, "header is cut short"));
  CHECK(
      refuses(header + std::string(format::kMaxJsonSize, ' ') + payload, Status::invalid, "4 MiB"));
  CHECK(refuses(changed("/recipients/1", envelope), Status::invalid, "twice"));
  CHECK(refuses(changed("/recipients/1024", envelope), Status::invalid, "1 to 1024"));
  CHECK(
      refuses(changed("/recipients/0/wrapped", std::string(96, '0')), Status::refused, "wrapped"));
  CHECK(refuses(header + " " + payload, Status::refused, "header's tag"));
}

TEST_CASE("armor survives mail, and each fault in it is named") {
  const std::string armor = to_bob(200, Encoding::armored);
  const std::size_t first = armor.find('\n') + 1;
  const std::size_t end = armor.find("-----END");
  CHECK(armor.find('\n', first) == first + 64);
  for (const std::string& text :
       {replaced(armor, "\n", "\r\n"), "\xef\xbb\xbf\n \n" + armor + "\n\t\n",
        replaced(armor, "\n", " \n  "), armor.substr(0, armor.size() - 1)}) {
    CHECK(decrypted(bob(), as_bytes(text)) == pattern(200));
  }
  CHECK(refuses(replaced(armor, "\n", " "), Status::invalid, "BEGIN line"));
  CHECK(refuses(std::string(armor).replace(first, 1, "*"), Status::invalid, "line 2"));
  CHECK(refuses(std::string(armor).insert(first, "QQ==\n"), Status::invalid, "line 3"));
  CHECK(refuses(armor.substr(0, end), Status::refused, "no END line"));
  CHECK(refuses(std::string(armor).erase(end - 2, 1), Status::refused, "base64 is cut short"));
}

TEST_CASE("text around armor is passed over, but not a second file") {
  const std::string armor = to_bob(200, Encoding::armored);
  const std::string mention = "It starts at " + std::string(format::kArmorBegin) + ".\n";
  const std::string most = std::string(format::kMaxLineSize - 1, 'x') + "\n";
  for (const std::string& above : {std::string("Dear Bob,\r\n\r\n"), mention, most}) {
    CHECK(decrypted(bob(), as_bytes(above + armor + "\nAlice")) == pattern(200));
  }
  CHECK(refuses("x\n" + most + armor, Status::invalid, "above armor is 1 MiB"));
  CHECK(refuses("> " + replaced(armor, "\n", "\n> "), Status::invalid, "BEGIN line"));
  CHECK(refuses(mention, Status::invalid, "not alone on its line"));
  CHECK(refuses(armor + "and\n" + armor, Status::refused, "a second encrypted file"));
  CHECK(refuses(armor + to_bob(1), Status::refused, "a second encrypted file"));
  const std::string headless = armor.substr(armor.find('\n') + 1);
  CHECK(refuses(armor + headless, Status::refused, "a second encrypted file"));
  CHECK(refuses(headless + armor, Status::invalid, "lost its BEGIN line"));
}

}  // namespace
}  // namespace xtr::test
