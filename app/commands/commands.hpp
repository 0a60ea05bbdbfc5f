// The commands, one in each file of this folder.
#pragma once

#include "session/session.hpp"

namespace xtr::app {

// In the order of the help.
std::vector<Command> all_commands();

Command keygen_command();
Command pubkey_command();
Command passwd_command();
Command dh_command();
Command encrypt_command();
Command decrypt_command();
Command sign_command();
Command verify_command();
Command batch_sign_command();
Command batch_verify_command();
Command inspect_command();
Command import_command();
Command export_command();
Command groups_command();
Command params_command();
Command exp_command();
Command bench_command();
Command completions_command();

constexpr int exit_code(Status status) { return static_cast<int>(status); }

// A pattern such as `-r *.key` makes the second key the FILE. That needs --force.
void refuse_stray_key(const Arguments& arguments, Reader& file,
                      std::initializer_list<format::Kind> kinds, const std::string& hint);

}  // namespace xtr::app
