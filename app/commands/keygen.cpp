#include <cerrno>
#include <filesystem>

#include "commands/commands.hpp"
#include "core/hex.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kKeyOutput = {"--output", "-o", "FILE",
                               "write the secret key to FILE, and the public key beside it"};
constexpr Option kCount = {"--count", "", "N",   "make N keys, and print them as JSON Lines",
                           kWhole,    1,  0x1p40};
constexpr Option kOutputDir = {"--output-dir", "", "DIR",
                               "write each pair as DIR/FINGERPRINT.key and .pub"};
constexpr Option kPassphrase = {"--passphrase", "", "", "protect the key; asks on the terminal"};
constexpr Option kProtectingFile = {"--passphrase-file", "", "FILE",
                                    "protect the key with the passphrase in FILE", kSecret};

std::string public_path(const std::string& secret_path) {
  return secret_path.substr(0, secret_path.size() - (secret_path.ends_with(".key") ? 4 : 0)) +
         ".pub";
}

// A device or a FIFO has nothing beside it. Returns whether the public key was written too. Both
// names are checked before the passphrase is asked for.
bool write_pair(Session& session, const std::string& path, const scheme::SecretKey& key,
                const std::function<std::optional<Bytes>()>& passphrase) {
  Output secret = session.outputs.open(path, Content::secret_key, keep_any_file);
  if (secret.is_direct()) {
    secret.commit(format::write_secret_key(key, passphrase()));
    return false;
  }
  Output beside = session.outputs.open(public_path(path), Content::public_key, keep_any_file);
  secret.write(format::write_secret_key(key, passphrase()));
  beside.write(format::write_public_key(key.public_key()));
  secret.commit_with(beside);
  return true;
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  errno = error.value();
  if (error) throw system_failure(path, "make the folder");
}

int run(Session& session) {
  const Arguments& arguments = session.arguments;
  const KeyGroupPtr group = groups::with_keys(session.keys.chosen_group(), Status::usage);
  refuse_weak(arguments, group->spec());
  std::optional<Bytes> given = read_new_passphrase(arguments, kProtectingFile);
  const auto passphrase = [&] {
    if (!given && arguments.has(kPassphrase)) given = ask_new_passphrase(kProtectingFile);
    return given;
  };
  const std::size_t count = arguments.number(kCount).value_or(1);
  const auto generator = group->prepare(group->generator(), request_of(arguments, count));
  const auto for_each_key = [&](const std::function<void(const scheme::SecretKey&)>& write) {
    Progress progress("made", "keys");
    std::size_t done = 0;
    run_blocks_in_order(threads_of(arguments), count, [&](std::size_t /*first*/, std::size_t size) {
      // Sealing waits for the delivery: each scrypt takes 128 MiB, too much for every thread.
      return [&, keys = scheme::SecretKey::generate(group, generator, size)] {
        for (const scheme::SecretKey& key : keys) {
          write(key);
          progress.show(++done, count);
        }
      };
    });
  };

  const std::string path = session.outputs.chosen();
  if (const std::optional<std::string> folder = arguments.get(kOutputDir)) {
    passphrase();
    make_folder(*folder);
    for_each_key([&](const scheme::SecretKey& key) {
      write_pair(session, *folder + "/" + to_hex(key.public_key().fingerprint()) + ".key", key,
                 passphrase);
    });
    note("wrote " + std::to_string(count) + " key pairs to " + *folder);
  } else if (arguments.has(kCount)) {
    Output lines = session.outputs.open(path, Content::secret_key, keep_any_file);
    passphrase();
    for_each_key([&](const scheme::SecretKey& key) {
      lines.write(format::write_secret_key(key, given, format::Layout::one_line));
    });
    lines.commit();
  } else {
    const scheme::SecretKey key = scheme::SecretKey::generate(group, generator, 1).front();
    if (write_pair(session, path, key, passphrase)) {
      note("wrote " + path + " (keep it secret) and " + public_path(path) + ", fingerprint " +
           to_hex(key.public_key().fingerprint()));
    }
  }
  session.stats.set_items(count);
  return 0;
}

}  // namespace

Command keygen_command() {
  return {"keygen",
          "Make a key pair",
          "[-g GROUP] [-o NAME.key] [--passphrase]\n[-g GROUP] --count N [--output-dir DIR]",
          "xtr keygen -o alice.key    # and alice.pub\n"
          "xtr keygen --count 3 | jq -r .fingerprint",
          {kGroup, kKeyOutput, kForce, kPassphrase, kProtectingFile, kCount, kOutputDir, kMethod,
           kGroupSize, kMemory, kPrecompute, kThreads, kStats, kStatsFile},
          0,
          run,
          {{kOutputDir, kExcludes, kKeyOutput}, {kPassphrase, kExcludes, kProtectingFile}}};
}

}  // namespace xtr::app
