#include "commands/commands.hpp"
#include "format/exchange.hpp"
#include "format/group_file.hpp"
#include "format/key_reader.hpp"
#include "groups/named.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kOnlyGroup = {"--group", "-g", "GROUP", "export this group, or this key's group"};
constexpr Option kDsa = {"--dsa", "", "", "label a modp key or group as DSA, not X9.42 DH"};
constexpr Option kExportForce = {"--force", "", "",
                                 "export a protected key in the clear, or replace a key file"};

format::Exchanged load_file(Session& session, const std::string& path) {
  format::Exchanged item;
  const Bytes text = key_text(path);
  in_file(input_name(path), [&] {
    if (format::starts_with_key_line(text)) {
      item.public_key = format::KeyReader(session.registry).read(text).public_key();
      item.group = item.public_key->group();
      return;
    }
    const format::Document document(text);
    item.group = groups::with_keys(read_group(document, session.registry), Status::invalid);
    if (document.kind() == format::Kind::group) return;
    const format::KeyFile file(document, session.registry);
    item.public_key = file.public_key();
    if (document.kind() == format::Kind::public_key) return;
    if (file.is_protected() && !session.arguments.has(kExportForce)) {
      throw Failure(Status::usage, "the key is protected, and would come out in the clear",
                    "pass --force, or export the public key");
    }
    item.secret_key = session.passphrases.unlock(file, path);
  });
  return item;
}

int run_export(Session& session) {
  const Arguments& arguments = session.arguments;
  if (arguments.has(kOnlyGroup) && !arguments.operands().empty()) {
    throw arguments.misuse("export takes a FILE or -g GROUP, not both");
  }
  const std::string source = arguments.get(kOnlyGroup).value_or(arguments.operand_or_stdin());
  const format::Exchanged item =
      arguments.has(kOnlyGroup) || groups::find_named(source)
          ? format::Exchanged{groups::with_keys(session.keys.group(source), Status::usage)}
          : load_file(session, source);
  const format::Exported exported = in_file(input_name(source), [&] {
    return export_foreign(item, arguments.has(kDsa) ? format::ModpUse::dsa : format::ModpUse::dh);
  });
  const Content key = item.secret_key ? Content::secret_key : Content::public_key;
  const Content group = exported.binary ? Content::binary : Content::text;
  session.outputs.open(item.public_key ? key : group).commit(exported.bytes);
  return 0;
}

}  // namespace

Command export_command() {
  return {"export",
          "Convert a key or group for OpenSSL or Crypto++",
          "[--dsa] [FILE]\n[--dsa] -g GROUP",
          "xtr export carol.pub | openssl pkey -pubin -text -noout\n"
          "xtr export -g xtr-672 -o xtr-672.der    # for Crypto++'s XTR_DH",
          {kOnlyGroup, kDsa, kPassphraseFile, kOutput, kExportForce, kStats, kStatsFile},
          1,
          run_export};
}

}  // namespace xtr::app
