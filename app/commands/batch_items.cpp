#include "commands/batch_items.hpp"

#include <algorithm>

namespace xtr::app {

using namespace option;

void check_batch_form(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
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

std::optional<Digest> digest_of(WalkedFile& file, const std::function<void()>& first) {
  try {
    if (file.failure) throw Failure(*file.failure);
    if (first) first();
    Input input(file.path, Input::Role::batch_item, file.accept);
    return sha256(input);
  } catch (const Failure& failure) {
    if (failure.status() == Status::usage) throw;
    file.failure = Failure(failure);
    return std::nullopt;
  }
}

std::optional<Digest> next_line_digest(Input& input) {
  const std::optional<ByteView> line = input.next_line();
  return line ? std::optional(sha256(*line)) : std::nullopt;
}

}  // namespace xtr::app
