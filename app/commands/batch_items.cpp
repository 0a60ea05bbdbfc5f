#include "commands/batch_items.hpp"

#include <algorithm>

namespace xtr::app {

using namespace option;

void check_batch_form(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  arguments.exclude(kLines, {kFilesFrom});
  arguments.only_with(kFilesFrom, {kNull});
  if (arguments.has(kLines)) {
    if (operands.size() > 1) throw arguments.misuse("--lines takes one FILE");
  } else if (operands.empty() && !arguments.has(kFilesFrom)) {
    throw arguments.misuse("name some files or folders, or use --lines");
  } else if (std::any_of(operands.begin(), operands.end(), is_standard_input)) {
    throw arguments.misuse("standard input has no FILE.sig: use --lines, or --files-from -");
  }
}

Walk walk_of(const Arguments& arguments) {
  const std::optional<std::string> list = arguments.get(kFilesFrom);
  const auto separator =
      arguments.has(kNull) ? NameList::Separator::nul : NameList::Separator::newline;
  return {arguments.operands(), list ? std::make_unique<NameList>(*list, separator) : nullptr};
}

Digest digest_of(const WalkedFile& file) {
  if (file.failure) throw Failure(*file.failure);
  Input input(file.path, Input::Role::batch_item, file.accept);
  return sha256(input);
}

void fail_item(WalkedFile& file, const Failure& failure) {
  if (failure.status() == Status::usage) throw Failure(failure);
  file.failure = failure;
}

std::optional<Digest> LineDigests::next() {
  const std::optional<ByteView> line = in_file(input_.name(), [&] { return lines_.next(); });
  if (!line) return std::nullopt;
  return sha256(*line);
}

}  // namespace xtr::app
