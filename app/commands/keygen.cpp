#include <cerrno>
#include <filesystem>

#include "commands/commands.hpp"
#include "core/hex.hpp"
#include "core/parallel.hpp"
#include "io/passphrase.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kKeyOutput = {"--output", "-o", "FILE",
                               "write the secret key to FILE, and the public key beside it"};
constexpr Option kCount = {"--count", "", "N", "make N keys, and print them as JSON Lines"};
constexpr Option kOutputDir = {"--output-dir", "", "DIR",
                               "write each pair as DIR/FINGERPRINT.key and .pub"};
constexpr Option kPassphrase = {"--passphrase", "", "", "protect the key; asks on the terminal"};
constexpr Option kProtectingFile = {
    "--passphrase-file", "", "FILE", "protect the key with the passphrase in FILE", false, true};

std::string public_path(const std::string& secret_path) {
  return secret_path.substr(0, secret_path.size() - (secret_path.ends_with(".key") ? 4 : 0)) +
         ".pub";
}

// Both names are checked when this is made. A device or a FIFO has nothing beside it.
class PairOutput {
 public:
  PairOutput(Session& session, const std::string& path)
      : secret_(session.open_output(path, Content::secret_key, keep_any_file)) {
    if (secret_->is_direct()) return;
    public_ = session.open_output(public_path(path), Content::public_key, keep_any_file);
  }

  bool has_public_file() const { return public_ != nullptr; }

  void commit(ByteView secret_file, const scheme::PublicKey& key) {
    secret_->write(secret_file);
    if (!public_) return secret_->commit();
    public_->write(format::write_public_key(key));
    secret_->commit_with(*public_);
  }

 private:
  std::unique_ptr<Output> secret_;
  std::unique_ptr<Output> public_;
};

std::optional<Bytes> new_passphrase(Session& session) {
  if (session.arguments().has(kPassphrase)) return ask_new_passphrase(kProtectingFile.name);
  return session.passphrase_from_file();
}

void make_one(Session& session, const GroupPtr& group) {
  const auto generator = group->prepare_for_secrets(group->generator(), session.plan());
  const std::string path = session.arguments().get(kKeyOutput).value_or("-");
  PairOutput output(session, path);
  const std::optional<Bytes> passphrase = new_passphrase(session);
  const scheme::SecretKey key = scheme::SecretKey::generate(group, *generator, 1).front();
  output.commit(format::write_secret_key(key, passphrase), key.public_key());
  if (output.has_public_file()) {
    note("wrote " + path + " (keep it secret) and " + public_path(path) + ", fingerprint " +
         to_hex(key.public_key().fingerprint()));
  }
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  errno = error.value();
  if (error) throw system_failure(path, "make the folder");
}

void make_many(Session& session, const GroupPtr& group, std::size_t count) {
  const std::optional<std::string> folder = session.arguments().get(kOutputDir);
  const auto generator = group->prepare_for_secrets(group->generator(), session.plan(count));
  const std::size_t threads = session.threads();
  const std::unique_ptr<Output> lines =
      folder ? nullptr
             : session.open_output(session.arguments().get(kKeyOutput).value_or("-"),
                                   Content::secret_key, keep_any_file);
  const std::optional<Bytes> passphrase = new_passphrase(session);
  if (folder) make_folder(*folder);

  Progress progress("made", "keys");
  run_blocks_in_order(threads, count, [&](std::size_t first, std::size_t size) -> Delivery {
    // Sealing waits for the delivery: each scrypt takes 128 MiB, too much for every thread at once.
    return
        [&, done = first, keys = scheme::SecretKey::generate(group, *generator, size)]() mutable {
          for (const scheme::SecretKey& key : keys) {
            if (folder) {
              PairOutput(session, *folder + "/" + to_hex(key.public_key().fingerprint()) + ".key")
                  .commit(format::write_secret_key(key, passphrase), key.public_key());
            } else {
              lines->write(format::write_secret_key(key, passphrase, format::Layout::one_line));
            }
            progress.show(++done, count);
          }
        };
  });
  if (lines) lines->commit();
  if (folder) note("wrote " + std::to_string(count) + " key pairs to " + *folder);
  session.stats().set_items(count);
}

int run(Session& session) {
  const Arguments& arguments = session.arguments();
  arguments.exclude(kOutputDir, {kKeyOutput});
  arguments.exclude(kPassphrase, {kProtectingFile});
  const std::optional<std::size_t> count = arguments.number(kCount, 1, std::size_t{1} << 40);
  const GroupPtr group = groups::with_keys(session.chosen_group(), Status::usage);
  session.refuse_weak(group->spec());
  if (const auto passphrase = session.passphrase_from_file()) {
    in_file(arguments.need(kProtectingFile), [&] { scheme::check_new_passphrase(*passphrase); });
  }
  if (count || arguments.has(kOutputDir)) {
    make_many(session, group, count.value_or(1));
  } else {
    make_one(session, group);
  }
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
          run};
}

}  // namespace xtr::app
