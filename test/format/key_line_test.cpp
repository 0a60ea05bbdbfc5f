#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/hash.hpp"
#include "format/base64.hpp"
#include "format/key_reader.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/vectors.hpp"
#include "xtr.hpp"
#include "xtr/family.hpp"

namespace xtr::test {
namespace {

scheme::PublicKey read_line(const std::string& line, CpuPaths paths = usable_cpu_paths()) {
  groups::Registry registry(paths);
  return format::KeyReader(registry).read(as_bytes(line)).public_key();
}

// With a right checksum, whatever it holds.
std::string line_of(const std::string& group, Bytes bytes, std::uint8_t choice) {
  const Bytes id = scheme::key_id(group_id(named(group)), bytes);
  bytes.push_back(choice);
  append(bytes, hash("line", 4, {id, ByteView(&choice, 1)}));
  return "xtr1:" + group + ":" + format::to_base64url(bytes);
}

Bytes power(const KeyGroup& group, const BigNum& k) {
  Exponents exponent(group.scalars()->bits());
  exponent.add_var(k % group.spec().q);
  return group.prepare(group.generator()).raise(exponent).front();
}

TEST_CASE("keys give the known lines, and lines the same keys, on every path") {
  for (const auto& entry : vectors("lines.json").items()) {
    for (const CpuPaths paths : paths_for(entry.key())) {
      for (const char* owner : {"alice", "bob"}) {
        const scheme::PublicKey key = read_key(known_key(entry.key(), owner), paths).public_key();
        const std::string line = entry.value()[owner];
        CHECK(format::write_key_line(key) == line);
        CHECK(format::write_public_key(read_line(line, paths)) == format::write_public_key(key));
      }
    }
  }
}

TEST_CASE("the candidates for the next trace are right for every k in tiny groups") {
  // p = 8 mod 9 from the third to the sixth, where 9, 27 and 81 divide p^2 - 1.
  const std::array<Word, 4> tiny[] = {{5, 7, 1},      {11, 37, 1},   {17, 13, 1},  {53, 919, 1},
                                      {89, 373, 1},   {809, 109, 1}, {29, 271, 1}, {7, 181, 2},
                                      {5, 601, 2, 2}, {17, 1423, 3}};
  for (const auto& [p, q, m, binomial] : tiny) {
    GroupSpec spec;
    spec.family = &trace::kFamily;
    spec.p = p;
    spec.q = q;
    spec.m = m;
    spec.binomial = binomial;
    spec.g = trace::find_generator_var(spec, as_bytes("seed"), usable_cpu_paths());
    CAPTURE(p, q, m);
    groups::check_numbers(spec);
    const KeyGroupPtr group = key_group(spec);
    const Word turn = spec.p.pow_mod(2 * m, q).low_word();
    for (Word k = 1; k < q; ++k) {
      const std::set<Bytes> expected = {power(*group, k + 1), power(*group, k * turn + 1),
                                        power(*group, k * turn * turn + 1)};
      REQUIRE(group->next_candidates_var(power(*group, k)) ==
              std::vector(expected.begin(), expected.end()));
    }
  }
}

TEST_CASE("in every named XTR group, three conjugate keys get three lines") {
  for (const GroupSpec& spec : named(&trace::kFamily)) {
    const KeyGroupPtr group = key_group(spec);
    std::set<std::string> lines;
    std::set<scheme::Fingerprint> fingerprints;
    BigNum k = 12345;
    for (int i = 0; i < 3; ++i, k = k * spec.p.pow_mod(2 * spec.m, spec.q) % spec.q) {
      const auto key = scheme::SecretKey::from_bytes(group, k.to_bytes(spec.q.bytes()));
      const std::string& line = *lines.insert(format::write_key_line(key.public_key())).first;
      fingerprints.insert(key.public_key().fingerprint());
      CHECK(read_line(line).whole_value_var().next == power(*group, k + 1));
    }
    CHECK(lines.size() == 3);
    CHECK(fingerprints.size() == 1);
  }
}

TEST_CASE("a line with a right checksum still gets every check") {
  const KeyGroupPtr group = key_group(named("xtr-170"));
  const auto refuses = [](const std::string& line, std::string_view cause) {
    return fails(Status::invalid, cause, [&] { read_line(line).whole_value_var(); });
  };
  const Bytes good = power(*group, 5);
  CHECK(refuses(line_of("xtr-170", Bytes(good.size()), 0), "order q"));
  CHECK(refuses(line_of("xtr-170", power(*group, 0), 0), "identity"));
  CHECK(refuses(line_of("xtr-170", good, 4), "out of range"));
  CHECK(refuses(line_of("sect283k1", named("sect283k1").g, 1), "out of range"));
  CHECK(refuses(line_of("xtr-170", power(*group, 1), 2), "chooses no public_next"));
  int excluded = 0;  // k = -1
  for (std::uint8_t choice = 0; choice < 3; ++choice) {
    const scheme::PublicKey key = read_line(line_of("xtr-170", power(*group, -BigNum(1)), choice));
    excluded += status_of([&] { key.whole_value_var(); }) == 3 ? 1 : 0;
  }
  CHECK(excluded == 1);

  const std::string bare = line_of("xtr-170", good, scheme::kNoNext);
  CHECK(!read_line(bare).can_verify());
  CHECK(format::write_key_line(read_line(bare)) == bare);
}

TEST_CASE("changing any character of a line, or cutting it anywhere, is refused") {
  const std::string line = vectors("lines.json")["xtr-170"]["bob"];
  for (std::size_t i = 0; i < line.size(); ++i) {
    for (const char other : {'A', 'B', '=', '/'}) {
      std::string changed = line;
      changed[i] = other;
      CHECK(status_of([&] { read_line(changed); }) == (changed == line ? 0 : 3));
    }
    CHECK(status_of([&] { read_line(line.substr(0, i)); }) == 3);
  }
  CHECK(fails(Status::invalid, "no second colon", [] { read_line("xtr1:xtr-170"); }));
}

TEST_CASE("the library has lines, comments, many peers and passphrases") {
  const SecretKey alice = SecretKey::parse(known_key("xtr-672", "alice")).with_comment("Alice");
  const SecretKey bob = SecretKey::parse(known_key("xtr-672", "bob"));
  const std::string line = alice.public_key().to_line();
  CHECK(line == vectors("lines.json")["xtr-672"]["alice"].get<std::string>() + " Alice");
  const PublicKey read = PublicKey::parse(line + "\r\n");
  CHECK(read.comment() == "Alice");
  CHECK(verify(read, sign(alice, "abc"), "abc"));
  CHECK(
      agree_batch(bob, {read, bob.public_key()}, "x", 20, 2) ==
      std::vector{agree(alice, bob.public_key(), "x", 20), agree(bob, bob.public_key(), "x", 20)});
  CHECK_THROWS_AS(agree_batch(bob, {PublicKey::parse(known_key("sect283k1", "bob"))}), Error);

  std::istringstream plain("abc");
  std::stringstream sealed;
  std::ostringstream opened;
  encrypt_with_passphrase("horse", plain, sealed);
  std::istringstream again(sealed.str());
  decrypt_with_passphrase("horse", sealed, opened);
  CHECK(opened.str() == "abc");
  CHECK_THROWS_AS(decrypt(bob, again, opened), Error);
}

}  // namespace
}  // namespace xtr::test
