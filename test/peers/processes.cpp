// Whole runs of the program on PATH, as a script pays for them.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <iterator>
#include <sstream>

#include "peers/libraries.hpp"
#include "scheme/keys.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

namespace fs = std::filesystem;

// Runs it with no shell in between, and with its output thrown away.
void spawn(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(), [](auto& w) { return w.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0 || waitpid(child, &status, 0) != child || status != 0) {
    throw std::runtime_error(words[0] + " " + words[1] + " failed");
  }
}

Contender command(const std::string& name, const std::string& line, double items = 1) {
  std::istringstream stream(line);
  const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  return {name, [=] { spawn(words); }, items};
}

// A working folder, which the script fills.
class Folder {
 public:
  explicit Folder(const std::string& script) {
    fs::create_directory(path_);
    fs::current_path(path_);
    spawn({"sh", "-ec", script});
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    fs::current_path(path_.parent_path(), ignored);
    fs::remove_all(path_, ignored);
  }

 private:
  fs::path path_ = fs::temp_directory_path() / ("xtr-peers-" + std::to_string(getpid()));
};

const Case kSmall("process, one operation", [] {
  const Folder folder(R"(
    echo message >m
    xtr keygen -q -o a.key; xtr keygen -q -o b.key; xtr sign -k a.key -o m.sig m
    openssl genpkey -algorithm X25519 -out x.pem; openssl pkey -in x.pem -pubout -out x.pub
    openssl genpkey -algorithm Ed25519 -out e.pem; openssl pkey -in e.pem -pubout -out e.pub
    openssl pkeyutl -sign -inkey e.pem -rawin -in m -out e.sig
    minisign -G -W -p m.pub -s m.key)");
  race(command("`xtr keygen`", "xtr keygen"),
       command("`openssl genpkey`, X25519", "openssl genpkey -algorithm X25519"));
  race(command("`xtr dh`", "xtr dh -k a.key -p b.pub"),
       command("`openssl pkeyutl`, X25519", "openssl pkeyutl -derive -inkey x.pem -peerkey x.pub"));
  race(command("`xtr sign`", "xtr sign -k a.key m"),
       command("`openssl pkeyutl`, Ed25519", "openssl pkeyutl -sign -inkey e.pem -rawin -in m"));
  race(command("`xtr verify`", "xtr verify -q -p a.pub m"),
       command("`openssl pkeyutl`, Ed25519",
               "openssl pkeyutl -verify -pubin -inkey e.pub -rawin -in m -sigfile e.sig"));
  if (const char* program = std::getenv("XTR_STATIC")) {
    fs::create_symlink(program, "static");
    race(command("`xtr sign`, static build", "./static sign -k a.key -o m.sig m"),
         command("`minisign -S`", "minisign -S -s m.key -m m"));
  }
});

const Case kLarge("process, 1 GiB", [] {
  const Folder folder(R"(
    head -c 1G /dev/urandom >m
    xtr keygen -q -o a.key; minisign -G -W -p m.pub -s m.key
    age-keygen 2>/dev/null | age-keygen -y >age.pub)");
  race(command("`xtr encrypt`, 1 GiB", "xtr encrypt -r a.pub m"),
       command("`age`", "age -R age.pub m"), 3);
  race(command("`xtr sign`, 1 GiB", "xtr sign -k a.key m"),
       command("`minisign -S`", "minisign -S -s m.key -m m"), 3);
});

// Times are for a file, so that the two sizes show the growth.
const Case kFolders("process, folders", [] {
  constexpr int kTurns = 5;
  for (const int files : {10000, 100000}) {
    const Folder folder("for i in $(seq " + std::to_string(files / 1000) + R"(); do
        mkdir -p tree/$i; head -c 1000000 /dev/urandom | split -b 1000 -a 3 - tree/$i/
      done
      xtr keygen -q -o a.key; xtr sign -k a.key -o tree.sig tree)");
    const std::string size = ", " + std::to_string(files) + " files";
    const Contender checksums = {
        "`find \\| xargs sha256sum`",
        [] {
          spawn({"sh", "-c", "find tree -type f -print0 | xargs -0 sha256sum"});
        },
        static_cast<double>(files)};
    race(command("`xtr sign DIR`" + size, "xtr sign -k a.key tree", files), checksums, kTurns);
    race(command("`xtr verify DIR`" + size, "xtr verify -q -p a.pub tree", files), checksums,
         kTurns);
  }
});

const Case kPeers("process, many peers", [] {
  constexpr int kCount = 20000;
  const Folder folder(R"(
    xtr keygen -q -o a.key; xtr keygen --count 500 | xtr pubkey --line >some
    for i in $(seq 40); do cat some; done >peers)");
  const scheme::SecretKey key = scheme::SecretKey::generate(key_group(named("xtr-672")));
  race(command("`xtr dh -P`, xtr-672", "xtr dh -k a.key -P peers --threads 1", kCount),
       {"exp/xtr-672/ladder",
        [&] { key.shared_value(key.public_key().value().element, {"ladder"}); }},
       5);
});

const Case kBatches("process, batches", [] {
  constexpr int kTurns = 5;
  const Folder folder(R"(
    seq 16000 >lines
    for group in xtr-672 modp-3072 sect283k1; do xtr keygen -q -g $group -o $group.key; done
    xtr batch-sign -k xtr-672.key --lines -o sigs lines)");
  const auto batch = [](const std::string& verb, const std::string& group, CpuPaths paths,
                        const std::string& threads = "1") {
    const std::string path = describe(CpuPaths(make_group(named(group), paths)->path()));
    const bool is_limit = path == "portable" || path == "avx2";
    return command("`xtr batch-" + verb + "`, " + group + ", " + path +
                       (threads == "1" ? "" : ", " + threads + " threads"),
                   (is_limit ? "env XTR_CPU=" + path : "") + " xtr batch-" + verb +
                       " --lines lines --threads " + threads +
                       (verb == "sign" ? " -k " + group + ".key" : " -s sigs -p " + group + ".pub"),
                   16000);
  };
  const GroupSpec modp = named("modp-3072");
  const std::tuple<std::string, std::string, Contender> rows[] = {
      {"sign", "xtr-672", ecdsa_signing("P-256")},
      {"verify", "xtr-672", ecdsa_verifying("P-256")},
      {"sign", "modp-3072", openssl_power(modp, modp.q / 3 * 2)}};
  for (const auto& [verb, group, peer] : rows) {
    for (const CpuPaths paths : paths_for(group)) {
      if (paths == CpuPaths()) continue;
      race(batch(verb, group, paths), peer, kTurns);
      race(batch(verb, group, paths), batch(verb, group, {}), kTurns);
    }
    race(batch(verb, group, {}), peer, kTurns);
  }
  const CpuPaths all = usable_cpu_paths();
  race(batch("sign", "xtr-672", all, "2"), batch("sign", "xtr-672", all), kTurns);
  race(batch("sign", "sect283k1", all), ecdsa_signing("sect283k1"), kTurns);
});

}  // namespace
}  // namespace xtr::test
