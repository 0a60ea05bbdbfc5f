#include "scheme/dh.hpp"

#include "commands/commands.hpp"
#include "core/hex.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kPeer = {"--peer", "-p", "PUB", "the other party's public key", kRequired};
constexpr Option kInfo = {"--info", "", "TEXT", "what the key is for; each TEXT gives another key"};
constexpr Option kLength = {"--length",
                            "",
                            "N",
                            "print N bytes, from 16 to 1024 (default: 32)",
                            kWhole,
                            scheme::kMinSharedKeySize,
                            scheme::kMaxSharedKeySize};
constexpr Option kRaw = {"--raw", "", "", "print the unhashed value, for interoperation only"};

int run(Session& session) {
  const Arguments& arguments = session.arguments;
  const std::size_t size = arguments.number(kLength).value_or(scheme::kDefaultSharedKeySize);
  const std::string key_path = arguments.need(kKey);
  const std::string peer_path = arguments.need(kPeer);
  const format::KeyFile file = session.keys.file(key_path, {format::Kind::secret_key});
  const scheme::PublicKey peer = session.keys.public_key(peer_path);
  in_file(input_name(peer_path), [&] { scheme::check_same_group(file.public_key(), peer); });

  const scheme::SecretKey key = session.passphrases.unlock(file, key_path);
  Bytes text;
  append_hex(text, arguments.has(kRaw)
                       ? scheme::agree_raw(key, peer, request_of(arguments))
                       : scheme::agree(key, peer, as_bytes(arguments.get(kInfo).value_or("")), size,
                                       request_of(arguments)));
  text.push_back('\n');
  session.outputs.open(Content::shared_key).commit(text);
  return 0;
}

}  // namespace

Command dh_command() {
  return {"dh",
          "Agree a key with a peer (Diffie-Hellman)",
          "-k KEY -p PUB [--info TEXT] [--length N]\n-k KEY -p PUB --raw",
          "xtr dh -k alice.key -p bob.pub --info backup\n"
          "xtr dh -k bob.key -p alice.pub --info backup    # the same key",
          {kKey, kPeer, kInfo, kLength, kRaw, kPassphraseFile, kOutput, kForce, kMethod, kStats,
           kStatsFile},
          0,
          run,
          {{kRaw, kExcludes, kInfo}, {kRaw, kExcludes, kLength}}};
}

}  // namespace xtr::app
