// What batch-sign and batch-verify share: where their messages come from.
#pragma once

#include "core/hash.hpp"
#include "io/walk.hpp"
#include "session/session.hpp"

namespace xtr::app {

// Fails with Status::usage unless the arguments are those of one of the two forms.
void check_batch_form(const Arguments& arguments);

// The files of the operands and --files-from.
Walk walk_of(const Arguments& arguments);

// The file's digest, after calling `first`. If either fails, the failure is left in the file and
// the batch goes on, unless the file is one of its outputs.
std::optional<Digest> digest_of(WalkedFile& file, const std::function<void()>& first = {});

// Only digests are kept, so long lines cost no memory.
std::optional<Digest> next_line_digest(Input& input);

}  // namespace xtr::app
