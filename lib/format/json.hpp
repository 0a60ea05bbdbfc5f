// Strict reading of JSON. Every failure is Status::invalid, and names the member.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "arith/bignum.hpp"
#include "core/failure.hpp"

namespace xtr::format {

constexpr std::size_t kMaxJsonSize = std::size_t{4} << 20;
constexpr std::size_t kMaxJsonDepth = 16;

class Json;
template <class Name, class Value, class... Rest>
struct UniqueMembers;
using JsonValue = nlohmann::basic_json<UniqueMembers>;

// A value within a Json, which must outlive it.
class Node {
 public:
  bool is_text() const;
  bool is_object() const;

  std::optional<Node> find(const std::string& member) const;
  Node operator[](const std::string& member) const;
  std::size_t size() const;  // Of an array.
  std::vector<Node> items() const;

  std::string text() const;
  bool boolean() const;
  Word count() const;   // A whole number, from 0.
  double real() const;  // Any number from 0.
  Bytes hex() const;
  Bytes hex(std::size_t size) const;
  BigNum hex_integer() const;

  // Fails with "member: otherwise".
  void validate(bool holds, std::string_view otherwise, Hint hint = {}) const;

 private:
  friend class Json;
  Node(const Json& owner, const JsonValue* value, std::string path)
      : owner_(&owner), value_(value), path_(std::move(path)) {}
  std::string path_to(const std::string& member) const;
  Bytes characters() const;

  const Json* owner_;
  const JsonValue* value_;
  std::string path_;
};

// One value, with no duplicate member and nothing after it.
//
// The parser would branch on a secret's digits, and leave copies behind. So it never sees the hex
// digits that start a string, whatever the member's name: it gets their index, and a space.
class Json {
 public:
  explicit Json(ByteView text);
  Json(const Json&) = delete;
  Json& operator=(const Json&) = delete;
  ~Json();

  Node root() const { return {*this, value_.get(), ""}; }

 private:
  friend class Node;
  Bytes without_digits();

  Bytes text_;
  std::vector<ByteView> digits_;  // Within text_.
  std::unique_ptr<JsonValue> value_;
};

enum class Layout { indented, one_line };

// With a final newline, and in ASCII, so that no text in it can steer a terminal.
std::string dump(const nlohmann::ordered_json& value, Layout layout);

}  // namespace xtr::format
