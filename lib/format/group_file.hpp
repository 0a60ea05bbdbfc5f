#pragma once

#include "format/document.hpp"
#include "groups/generate.hpp"
#include "groups/registry.hpp"

namespace xtr::format {

// The group of a group file or a key file, validated.
std::shared_ptr<const Group> read_group(const Document& document, groups::Registry& registry);

// How a group file says that its group was made. This is not checked here.
std::optional<groups::Derivation> read_derivation(const Document& document);

// The value of a key's "group" member: the name if there is one, and else the numbers.
nlohmann::ordered_json group_member(const GroupSpec& spec);

// With the numbers, named or not.
std::string write_group(const GroupSpec& spec,
                        const std::optional<groups::Derivation>& derivation = {});

}  // namespace xtr::format
