#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <filesystem>
#include <set>

#include "commands/commands.hpp"
#include "core/hex.hpp"
#include "session/key_list.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kKeyOutput = {"--output", "-o", "FILE",
                               "write the secret key to FILE, and the public key beside it"};
constexpr Option kCount = {"--count", "", "N",   "make N keys, and print them as JSON Lines",
                           kWhole,    1,  0x1p40};
constexpr Option kOutputDir = {"--output-dir", "", "DIR",
                               "write each pair as DIR/FINGERPRINT.key and .pub"};
constexpr Option kComment = {"--comment", "", "TEXT", "label the key with TEXT"};
constexpr Option kNames = {"--names", "", "LIST",
                           "write DIR/NAME.key and .pub for each line of LIST"};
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
  const bool is_new = std::filesystem::create_directories(path, error);
  errno = error.value();
  if (error) throw system_failure(path, "make the folder");
  // Its keys are synced, but would be lost with any new folder above them.
  if (is_new && syncfs(Descriptor(open(path.c_str(), O_RDONLY)).get()) != 0) {
    throw system_failure(path, "sync the folder");
  }
}

std::string chosen_comment(const Arguments& arguments) {
  try {
    return format::checked_comment(arguments.get(kComment).value_or(""));
  } catch (const Failure& failure) {
    throw arguments.misuse(std::string("--comment: ") + failure.what());
  }
}

std::vector<std::string> read_names(const std::string& path) {
  constexpr std::size_t kLongest = NAME_MAX - std::string_view(".key").size();
  Input input(path);
  std::vector<std::string> names;
  std::set<std::string> seen;
  input.with_reader([&](Reader& reader) {
    validate(!format::resembles_key(reader.peek(format::kLargerThanAnyKey)),
             "this is a key, not a list of names");
    while (const std::optional<ListLine> line = next_listed(input)) {
      in_member(input.lines().place(), [&] {
        if (line->fault) throw Failure(*line->fault);
        validate(names.size() < kMaxListed, "the limit for a list is 1,000,000 names");
        validate(line->text.size() <= kLongest, "too long: the limit for a name is 251 bytes");
        const std::string& name = names.emplace_back(format::checked_comment(line->text));
        validate(name.find('/') == std::string::npos, "a name cannot hold a slash");
        validate(seen.insert(name).second, "the name " + format::quoted(name) + " is repeated");
      });
    }
    validate(!names.empty(), "it holds no name");
  });
  return names;
}

// So that a run does not stop half way, with some of the team's keys made.
void refuse_taken(const std::string& folder, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    for (const char* ending : {".key", ".pub"}) {
      const std::string path = (std::filesystem::path(folder) / name).string() + ending;
      if (struct stat status = {}; lstat(path.c_str(), &status) != 0) continue;
      throw refusal(path, "it already exists", "take its name off the list, or pass --force");
    }
  }
}

int run_keygen(Session& session) {
  const Arguments& arguments = session.arguments;
  const KeyGroupPtr group = groups::with_keys(session.keys.chosen_group(), Status::usage);
  refuse_weak(arguments, group->spec());
  std::optional<Bytes> given = read_new_passphrase(arguments, kProtectingFile);
  const auto passphrase = [&] {
    if (!given && arguments.has(kPassphrase)) given = ask_new_passphrase(kProtectingFile);
    return given;
  };
  const std::string comment = chosen_comment(arguments);
  const auto names =
      arguments.has(kNames) ? read_names(arguments.need(kNames)) : std::vector<std::string>();
  const std::size_t count = names.empty() ? arguments.number(kCount).value_or(1) : names.size();
  const auto generator = group->prepare(group->generator(), request_of(arguments, count));
  const auto for_each_key = [&](const std::function<void(const scheme::SecretKey&)>& write) {
    Progress progress("made", "keys");
    std::size_t done = 0;
    run_blocks_in_order(threads_of(arguments), count, [&](std::size_t /*first*/, std::size_t size) {
      // Sealing waits for the delivery: each scrypt takes 128 MiB, too much for every thread.
      return [&, keys = scheme::SecretKey::generate(group, generator, size)] {
        for (const scheme::SecretKey& key : keys) {
          write(key.with_comment(names.empty() ? comment : names[done]));
          progress.show(++done, count);
        }
      };
    });
  };

  const std::string path = session.outputs.chosen();
  if (const std::optional<std::string> folder = arguments.get(kOutputDir)) {
    if (!arguments.has(kForce)) refuse_taken(*folder, names);
    passphrase();
    make_folder(*folder);
    for_each_key([&](const scheme::SecretKey& key) {
      const scheme::PublicKey& half = key.public_key();
      const std::string name = names.empty() ? to_hex(half.fingerprint()) : half.comment();
      write_pair(session, *folder + "/" + name + ".key", key, passphrase);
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
    const scheme::SecretKey key =
        scheme::SecretKey::generate(group, generator, 1).front().with_comment(comment);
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
          "[-g GROUP] [-o NAME.key] [--comment TEXT] [--passphrase]\n"
          "[-g GROUP] --count N [--output-dir DIR]\n[-g GROUP] --names LIST --output-dir DIR",
          "xtr keygen -o alice.key    # and alice.pub\n"
          "xtr keygen --count 3 | jq -r .fingerprint",
          {kGroup, kKeyOutput, kForce, kComment, kPassphrase, kProtectingFile, kCount, kNames,
           kOutputDir, kMethod, kGroupSize, kMemory, kPrecompute, kThreads, kStats, kStatsFile},
          0,
          run_keygen,
          {{kOutputDir, kExcludes, kKeyOutput},
           {kPassphrase, kExcludes, kProtectingFile},
           {kNames, kNeeds, kOutputDir},
           {kNames, kExcludes, kCount},
           {kNames, kExcludes, kComment}}};
}

}  // namespace xtr::app
