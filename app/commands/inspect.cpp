#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "core/hex.hpp"
#include "format/container.hpp"
#include "format/group_file.hpp"
#include "format/manifest.hpp"
#include "format/signature_file.hpp"
#include "session/key_list.hpp"

namespace xtr::app {
namespace {

using namespace option;
using format::Kind;

// What is known of a file, in both forms.
struct Findings {
  nlohmann::ordered_json json;
  std::string text;

  Findings(const std::string& path, Kind kind, std::size_t line = 0)
      : json({{"file", path}, {"type", format::type_name(kind)}}),
        text(escaped(input_name(path)) + (line == 0 ? "" : ": line " + std::to_string(line)) +
             ": " + std::string(format::description(kind)) + "\n") {
    if (line != 0) json["line"] = line;
  }

  void say(const std::string& line) { text += "  " + escaped(line) + "\n"; }
  void add(const char* member, const nlohmann::ordered_json& value, const std::string& line) {
    json[member] = value;
    say(line);
  }
};

void describe_group(Findings& findings, const GroupSpec& spec, bool p_is_from_seed = false) {
  const Strength strength = strength_of(spec);
  findings.add("group", display_name(spec),
               "group: " + display_name(spec) + " (" + std::string(spec.family->name) +
                   (spec.m > 1 ? ", m = " + std::to_string(spec.m) : "") + ", " +
                   std::to_string(field_bits(spec)) + "-bit field, " +
                   std::to_string(spec.q.bits()) + "-bit q)");
  const bool at_most = strength.bits && spec.name.empty() && !p_is_from_seed;
  findings.add("security_bits", strength.bits ? nlohmann::ordered_json(*strength.bits) : nullptr,
               std::string("estimated strength: ") + (at_most ? "at most " : "") +
                   (strength.bits ? std::to_string(*strength.bits) + " bits" : "unknown"));
  findings.json["at_most"] = at_most;
  if (at_most) {
    findings.say("no seed here confirms its numbers, so its maker may have hidden a trapdoor");
  }
  findings.json["weak"] = strength.weak();
  if (strength.weak()) findings.say("weak: " + strength.weakness);
}

void describe_group_file(Findings& findings, const format::Document& document,
                         groups::Registry& registry) {
  const std::optional<groups::Derivation> derivation = format::read_derivation(document);
  const GroupSpec& spec = format::read_group(document, registry)->spec();
  if (!derivation) return describe_group(findings, spec);
  Progress progress("tried", "candidates");
  groups::check_derivation_var(spec, *derivation, registry.paths(),
                               [&](std::size_t tried) { progress.show(tried); });
  const bool gives_p = derivation->search != groups::Search::given;
  describe_group(findings, spec, gives_p);
  const std::string drawn = spec.p.is_zero() ? "b" : "p";
  findings.add("seed", derivation->seed,
               "seed: " + derivation->seed + " (confirmed to give " +
                   (gives_p ? drawn + ", q and g)" : "g)"));
}

Findings describe_key(const std::string& path, const format::KeyFile& file, std::size_t line = 0) {
  Findings findings(path, file.kind(), line);
  const scheme::PublicKey& key = file.public_key();
  findings.add("fingerprint", to_hex(key.fingerprint()),
               "fingerprint: " + to_hex(key.fingerprint()));
  if (!key.comment().empty()) findings.add("comment", key.comment(), "comment: " + key.comment());
  describe_group(findings, key.group()->spec());
  if (file.kind() == Kind::secret_key) {
    findings.add(
        "protected", file.is_protected(),
        file.is_protected() ? "protected by a passphrase" : "not protected by a passphrase");
  }
  if (!key.can_verify()) findings.say("it has no public_next, so it cannot verify signatures");
  return findings;
}

void describe_signature(Findings& findings, const scheme::Signature& signature) {
  findings.add("fingerprint", to_hex(signature.key), "names the key " + to_hex(signature.key));
  findings.add("recoverable", signature.recoverable,
               signature.recoverable ? "holds its message" : "detached");
  findings.add("verified", false, "not verified: `xtr verify` does that");
}

void describe_encrypted(Findings& findings, Reader& reader) {
  format::EncryptedFile file(reader);
  for (const scheme::Envelope& envelope : file.envelopes()) {
    findings.json["recipients"].push_back(to_hex(envelope.key));
    findings.say("recipient: " + to_hex(envelope.key));
  }
  if (const std::optional<scheme::SealedSecret>& sealed = file.under_passphrase()) {
    findings.add("passphrase", true,
                 "under a passphrase (scrypt, log_n = " + std::to_string(sealed->log_n) + ")");
  }
  const bool armored = file.encoding() == format::Encoding::armored;
  findings.add("armored", armored, armored ? "armored" : "binary");
  const std::uint64_t size = file.plaintext_size();
  findings.add("size", size,
               "holds " + std::to_string(size) + " bytes if it is whole: `xtr decrypt` tells");
}

Findings describe_manifest(const std::string& path, Reader& reader) {
  const format::ManifestFile file(reader);
  const std::size_t entries = file.manifest().size();
  Findings findings(path, Kind::manifest);
  findings.add("entries", entries, "files, links and folders: " + std::to_string(entries));
  describe_signature(findings, file.claim().signature);
  return findings;
}

Findings describe_document(const std::string& path, ByteView text, groups::Registry& registry) {
  if (format::starts_with_key_line(text)) {
    return describe_key(path, format::KeyReader(registry).read(text));
  }
  const format::Document document(text);
  Findings findings(path, document.kind());
  if (document.kind() == Kind::group) {
    describe_group_file(findings, document, registry);
  } else if (document.kind() == Kind::signature) {
    describe_signature(findings, format::read_signature(document));
  } else {
    return describe_key(path, format::KeyFile(document, registry));
  }
  return findings;
}

using Found = std::function<void(const Findings&)>;
using Failed = std::function<void(const Failure&)>;

void examine_list(const std::string& path, KeyList list, const Found& found, const Failed& failed) {
  SeenKeys seen;
  list.for_each([&](const ListedKey& listed) {
    return [&] {
      if (listed.key.failure) return failed(list.placed(listed, *listed.key.failure));
      const format::KeyFile& file = listed.key.get();
      if (seen.is_new_var(file.public_key())) found(describe_key(path, file, listed.line));
    };
  });
}

void examine(const std::string& path, groups::Registry& registry, const Found& found,
             const Failed& failed) {
  if (const std::optional<Bytes> given = key_in_argument(path)) {
    return in_file(input_name(path), [&] { found(describe_document(path, *given, registry)); });
  }
  Input input(path);
  input.with_reader([&](Reader& reader) {
    if (format::starts_encrypted_file(reader.peek(format::kMaxJsonSize))) {
      Findings findings(path, Kind::encrypted);
      describe_encrypted(findings, reader);
      found(findings);
    } else if (format::starts_manifest(reader.peek(format::kMaxJsonSize))) {
      found(describe_manifest(path, reader));
    } else if (is_key_list(reader)) {
      examine_list(path, KeyList(path, input, registry), found, failed);
    } else {
      found(describe_document(path, take_json(reader), registry));
    }
  });
}

int run_inspect(Session& session) {
  std::vector<std::string> paths = session.arguments.operands();
  if (paths.empty()) paths.emplace_back("-");
  std::string text;
  int code = 0;
  const auto found = [&](const Findings& findings) {
    text += session.arguments.has(kJson) ? format::dump(findings.json, format::Layout::one_line)
                                         : findings.text;
  };
  const auto failed = [&](const Failure& failure) {
    report(failure);
    code = std::max(code, exit_code(failure.status()));
  };
  for (const std::string& path : paths) {
    try {
      examine(path, session.registry, found, failed);
    } catch (const Failure& failure) {
      failed(failure);
    }
  }
  if (code == 0 || !session.arguments.has(kOutput)) session.outputs.open().commit(text);
  session.stats.set_items(paths.size());
  return code;
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Say what a file is, and check it",
          "[--json] FILE...",
          "xtr inspect alice.pub notes.txt.xtr\nxtr inspect --json keys/*.pub | jq -r .fingerprint",
          {kJson, kOutput, kForce, kStats, kStatsFile},
          kAnyNumber,
          run_inspect};
}

}  // namespace xtr::app
