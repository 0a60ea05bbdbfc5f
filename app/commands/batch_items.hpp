// What batch-sign and batch-verify share: where their messages come from.
#pragma once

#include "core/hash.hpp"
#include "io/walk.hpp"
#include "session.hpp"

namespace xtr::app {

// Fails with Status::usage unless the arguments are those of one of the two forms.
void check_batch_form(const Arguments& arguments);

// The files of the operands and --files-from.
Walk walk_of(const Arguments& arguments);

// Throws the file's own failure, if it has one.
Digest digest_of(const WalkedFile& file);

// The batch goes on, unless the file is one of its outputs.
void fail_item(WalkedFile& file, const Failure& failure);

// The digests of the lines of the one operand. Only these are kept, so long lines cost no memory.
class LineDigests {
 public:
  explicit LineDigests(const Arguments& arguments) : input_(arguments.operand_or_stdin()) {}
  std::optional<Digest> next();

 private:
  Input input_;
  Reader reader_{input_};
  format::Lines lines_{reader_};
};

}  // namespace xtr::app
