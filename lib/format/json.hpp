// Strict reading of JSON. Every failure is Status::invalid, and names the member.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "arith/bignum.hpp"

namespace xtr::format {

constexpr std::size_t kMaxJsonSize = std::size_t{4} << 20;
constexpr std::size_t kMaxJsonDepth = 16;

class Json;

// A value within a Json, which must outlive it.
class Node {
 public:
  bool is_text() const;
  bool is_object() const;

  std::optional<Node> find(const std::string& member) const;
  Node operator[](const std::string& member) const;
  std::size_t size() const;  // Of an array.
  std::vector<Node> items() const;

  const std::string& text() const;
  bool boolean() const;
  Word count() const;   // A whole number, from 0.
  double real() const;  // Any number from 0.
  Bytes hex() const;
  Bytes hex(std::size_t size) const;
  BigNum hex_integer() const;

  // Fails with "member: otherwise".
  void validate(bool holds, std::string_view otherwise, std::string_view hint = {}) const;

 private:
  friend class Json;
  Node(const Json& owner, const nlohmann::json& value, std::string path)
      : owner_(&owner), value_(&value), path_(std::move(path)) {}
  std::string path_to(const std::string& member) const;

  const Json* owner_;
  const nlohmann::json* value_;
  std::string path_;
};

// One value, with no duplicate member and nothing after it.
//
// The digits of a "secret" member never reach the parser, which would branch on them and leave
// copies behind. They are lifted out first, and Node::hex finds them again.
class Json {
 public:
  explicit Json(ByteView text);
  Json(const Json&) = delete;
  Json& operator=(const Json&) = delete;
  ~Json();

  Node root() const { return {*this, *value_, ""}; }

 private:
  friend class Node;
  Bytes lift_secrets(std::string_view text);

  std::map<std::string, Bytes> secrets_;  // By the text that stands in for them.
  std::unique_ptr<nlohmann::json> value_;
};

enum class Layout { indented, one_line };

// With a final newline, and in ASCII, so that no text in it can steer a terminal.
std::string dump(const nlohmann::ordered_json& value, Layout layout);

}  // namespace xtr::format
