#pragma once

namespace xtr {

// What to do next, where that depends on who calls the library. app/cli/advice.cpp has the
// program's words.
enum class Advice {
  none,
  batch_options,
  no_reorder,
  more_memory,
  more_memory_or_smaller_bundles,
  search_for_p,
  lower_q,
  lower_q_or_search_for_p,
  lower_q_or_other_p,
  lower_p_or_q,
  other_p_or_m,
  list_groups,
  study_only,
  inspect_file,
  inspect_keys,
  decrypt,
  import,
  export_group,
  export_parameters,
  key_in_same_group,
  protect_from_text_mode,
  verify_detached,
  verify_recoverable,
  ask_for_whole_key,
  inspect_signer,
  list_curves,
  list_known_names,
  saved_as_utf16,
  use_key_list,
  decrypt_with_passphrase,
};

}  // namespace xtr
