#include "scheme/dh.hpp"

#include "commands/commands.hpp"
#include "core/hex.hpp"
#include "session/blocks.hpp"
#include "session/key_list.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kPeer = {"--peer", "-p", "PUB", "the other party's public key"};
constexpr Option kPeerList = {"--peer-list", "-P", "LIST", "agree a key with each peer in LIST"};
constexpr Option kInfo = {"--info", "", "TEXT", "what the key is for; each TEXT gives another key"};
constexpr Option kLength = {"--length",
                            "",
                            "N",
                            "print N bytes, from 16 to 1024 (default: 32)",
                            kWhole,
                            scheme::kMinSharedKeySize,
                            scheme::kMaxSharedKeySize};
constexpr Option kRaw = {"--raw", "", "", "print the unhashed value, for interoperation only"};

std::size_t key_size(const Arguments& arguments) {
  return arguments.number(kLength).value_or(scheme::kDefaultSharedKeySize);
}

// The lines for a block of peers. Each bad one's failure comes after the lines before it.
struct Answers {
  Bytes text;
  std::vector<std::pair<std::size_t, Failure>> failures;  // With their places in the text.
};

Answers answer(const Arguments& arguments, const scheme::SecretKey& key, KeyList& list,
               std::span<ListedKey> block) {
  list.load(block, Input::Role::batch_item);
  std::vector<const scheme::PublicKey*> peers;
  for (ListedKey& listed : block) {
    try {
      const scheme::PublicKey& peer = listed.key.get().public_key();
      scheme::check_same_group(key.public_key(), peer);
      peers.push_back(&peer);
    } catch (const Failure& failure) {
      listed.key.failure = failure;
    }
  }
  const std::vector<Bytes> keys =
      arguments.has(kRaw)
          ? scheme::agree_raw_each(key, peers)
          : scheme::agree_each(key, peers, as_bytes(arguments.get(kInfo).value_or("")),
                               key_size(arguments));
  Answers answers;
  std::size_t done = 0;
  for (const ListedKey& listed : block) {
    if (listed.key.failure) {
      answers.failures.emplace_back(answers.text.size(), list.placed(listed, *listed.key.failure));
      continue;
    }
    const scheme::PublicKey& peer = *peers[done];
    append_hex(answers.text, keys[done++]);
    append(answers.text, "  ");
    append_hex(answers.text, peer.fingerprint());
    if (!peer.comment().empty()) append(answers.text, "  " + escaped(peer.comment()));
    answers.text.push_back('\n');
  }
  return answers;
}

int agree_with_list(Session& session) {
  const Arguments& arguments = session.arguments;
  const std::string path = arguments.need(kPeerList);
  Input input(path);
  const scheme::SecretKey key = session.keys.secret_key();
  Output output = session.outputs.open(Content::shared_key);
  KeyList list(path, input, session.registry);
  Blocks<ListedKey> blocks([&] { return list.next(); }, {session, {&input}});
  std::size_t failed = 0;
  Progress progress("agreed", "keys");
  blocks.run(session, progress, [&](std::vector<ListedKey>& block) {
    return [&, answers = answer(arguments, key, list, block)] {
      const ByteView text = answers.text;
      std::size_t written = 0;
      for (const auto& [place, failure] : answers.failures) {
        output.write(text.subspan(written, place - written));
        written = place;
        report(failure);
      }
      output.write(text.subspan(written));
      failed += answers.failures.size();
    };
  });
  if (failed < blocks.count()) output.commit();
  return failed == 0 ? 0 : exit_code(Status::invalid);
}

int run_dh(Session& session) {
  const Arguments& arguments = session.arguments;
  if (arguments.has(kPeerList)) return agree_with_list(session);
  const std::size_t size = key_size(arguments);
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
          "-k KEY -p PUB [--info TEXT] [--length N]\n-k KEY -p PUB --raw\n-k KEY -P LIST",
          "xtr dh -k alice.key -p bob.pub --info backup\n"
          "xtr dh -k bob.key -p alice.pub --info backup    # the same key\n"
          "xtr dh -k server.key -P devices.keys",
          {kKey, kPeer, kPeerList, kInfo, kLength, kRaw, kPassphraseFile, kOutput, kForce, kMethod,
           kThreads, kStats, kStatsFile},
          0,
          run_dh,
          {{kRaw, kExcludes, kInfo},
           {kRaw, kExcludes, kLength},
           {kPeerList, kExcludes, kPeer},
           {kPeerList, kExcludes, kMethod}}};
}

}  // namespace xtr::app
