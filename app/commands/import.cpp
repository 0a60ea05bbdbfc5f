#include "commands/commands.hpp"
#include "format/exchange.hpp"
#include "format/group_file.hpp"
#include "format/text.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kRawGroup = {"--group", "-g", "GROUP", "the group of a raw value"};
constexpr Option kPublic = {"--public", "", "HEX", "make a public key from this element"};
constexpr Option kPublicNext = {"--public-next", "", "HEX",
                                "with --public: Tr(g^(k+1)), which XTR needs to verify"};
constexpr Option kSecretFile = {"--secret-file", "", "FILE",
                                "make a secret key from the hex in FILE", kSecret};
constexpr Option kImportPassphrase = {"--passphrase-file", "", "FILE",
                                      "opens an encrypted PEM key, and protects the new one",
                                      kSecret};

format::Exchanged import_raw(Session& session) {
  const Arguments& arguments = session.arguments;
  const KeyGroupPtr group = groups::with_keys(session.keys.chosen_group(), Status::usage);
  if (const std::optional<std::string> path = arguments.get(kSecretFile)) {
    return read_input(*path, [&](Reader& reader) -> format::Exchanged {
      const ByteView text =
          format::without_bom(reader.take_all(format::kMaxImportSize, "an import"));
      return {group, std::nullopt,
              scheme::SecretKey::from_bytes(group, format::parse_hex(as_text(text)))};
    });
  }
  const auto element = [&](const Option& option) {
    return in_member(option.name,
                     [&] { return format::parse_hex(arguments.get(option).value_or("")); });
  };
  return {group, scheme::PublicKey::checked(group, {element(kPublic), element(kPublicNext)})};
}

int run_import(Session& session) {
  const Arguments& arguments = session.arguments;
  const bool raw = arguments.has(kPublic) || arguments.has(kSecretFile);
  if (raw ? !arguments.operands().empty() : arguments.has(kRawGroup)) {
    throw arguments.misuse("import takes a FILE, or else -g with --public or --secret-file");
  }
  // A key that came under a passphrase stays under it.
  std::optional<Bytes> passphrase = session.passphrases.from_file();
  const std::string path = arguments.operand_or_stdin();
  format::Exchanged item = raw ? import_raw(session) : format::Exchanged();
  if (!raw) {
    session.passphrases.offer(path, [&](const format::PassphraseSource& source) {
      item =
          format::import_foreign(Input(path).reader().take_all(format::kMaxImportSize, "an import"),
                                 session.registry, [&] { return *(passphrase = source()); });
    });
  }
  if (item.secret_key) {
    const Bytes text = format::write_secret_key(*item.secret_key, passphrase);
    session.outputs.open(Content::secret_key).commit(text);
  } else if (item.public_key) {
    session.outputs.open(Content::public_key).commit(format::write_public_key(*item.public_key));
  } else {
    session.outputs.open().commit(format::write_group(item.group->spec()));
  }
  return 0;
}

}  // namespace

Command import_command() {
  return {"import",
          "Convert a key or group from OpenSSL, Crypto++ or raw hex",
          "[FILE]\n-g GROUP (--public HEX | --secret-file FILE)",
          "openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:sect283k1 -out carol.pem\n"
          "xtr import -o carol.key carol.pem",
          {kRawGroup, kPublic, kPublicNext, kSecretFile, kImportPassphrase, kOutput, kForce, kStats,
           kStatsFile},
          1,
          run_import,
          {{kPublic, kExcludes, kSecretFile}, {kPublicNext, kNeeds, kPublic}}};
}

}  // namespace xtr::app
