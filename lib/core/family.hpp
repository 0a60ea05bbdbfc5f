// A family of groups, as data. Each has a folder that defines one, and a row in
// groups/registry.cpp.
#pragma once

#include <array>

#include "core/group.hpp"
#include "core/strength.hpp"

namespace xtr {

// The members of a group's object in a file, between its family and its q and g.
enum class Member { m, binomial, polynomial, p, a, b, cofactor };

// A GroupSpec in hex, which costs nothing at start-up.
struct NamedGroup {
  std::string_view name;
  std::size_t m = 0;
  Word binomial = 0;
  std::array<std::size_t, 4> polynomial = {};  // Less its constant term.
  std::size_t cofactor = 0;
  std::string_view a = "0";
  std::string_view b = "0";
  std::string_view p = "0";
  std::string_view q;
  std::string_view g;
};

// The format that other programs have for a family's groups.
enum class Foreign { none, cryptopp_xtr, openssl_curve, openssl_field };

// A part that a row leaves out gets this, which is defined nowhere and is no constant: so the row,
// being constinit, does not compile.
struct Required {
  template <class Part>
  requires std::is_trivially_copyable_v<Part>
  operator Part() const;
};

// What a search for new groups needs to know of a family.
struct Recipe {
  std::size_t m = Required();
  std::size_t least_gap = Required();  // Between the sizes of q and of p.
  std::size_t most_p_bits = Required();
  bool has_special_searches = Required();  // Algorithm 3.11, and given primes.
  BigNum (&p_mod_q)(const BigNum& q);
  std::size_t (&field_strength)(std::size_t p_bits);
  Bytes (&generator_var)(const GroupSpec& spec, ByteView seed, CpuPaths paths);  // Ignores spec.g.
};

struct CurveSearch;  // See curve_search.hpp.

struct Family {
  std::string_view name = Required();
  std::span<const Member> members = Required();
  std::span<const NamedGroup> named = Required();
  std::span<const Method> methods = Required();
  Counted counted = Required();
  Foreign foreign = Required();
  bool has_keys = Required();
  const Recipe* recipe = Required();  // Null unless groups come from a search for primes.
  // Null unless they come from a search for curves.
  GroupSpec (*find_curve_var)(const CurveSearch& search) = nullptr;
  // 32 bytes that bind keys to their group.
  Bytes (&id)(const GroupSpec& spec);
  // Fails with Status::invalid, by checks that are cheap and need no primes. Null if only the named
  // groups are accepted.
  void (*check_numbers)(const GroupSpec& spec) = Required();
  Strength (&strength)(const GroupSpec& spec);
  // For a spec that is named, or whose numbers have passed. g is not looked at until it is used.
  std::shared_ptr<const Group> (&make)(const GroupSpec& spec, CpuPaths paths);
};

inline Bytes group_id(const GroupSpec& spec) { return spec.family->id(spec); }
inline Strength strength_of(const GroupSpec& spec) { return spec.family->strength(spec); }
inline std::shared_ptr<const Group> make_group(const GroupSpec& spec, CpuPaths paths) {
  return spec.family->make(spec, paths);
}

// Family::id, for groups that p, q and g define.
Bytes prime_group_id(const GroupSpec& spec);

}  // namespace xtr
