#include "format/json.hpp"

#include <charconv>
#include <map>
#include <nlohmann/json.hpp>

#include "core/failure.hpp"
#include "core/hex.hpp"
#include "format/text.hpp"

namespace xtr::format {

// The parser adds each member with [], which in a plain map lets a later one replace an earlier.
template <class Name, class Value, class... Rest>
struct UniqueMembers : std::map<Name, Value, Rest...> {
  using std::map<Name, Value, Rest...>::map;

  auto& operator[](const std::string& name) {
    const auto [member, is_new] = this->try_emplace(name);
    if (is_new) return member->second;
    throw Failure(Status::invalid, "the member " + format::quoted(name) + " is there twice");
  }
};

Bytes Json::without_digits() {
  const std::string_view text = as_text(text_);
  Bytes rest;
  rest.reserve(text.size());
  std::size_t copied = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '[' || text[at] == '{') ++depth;
    if (text[at] == ']' || text[at] == '}') --depth;
    validate(std::cmp_less_equal(depth, kMaxJsonDepth), "the JSON is nested more than 16 deep");
    if (text[at] != '"') continue;
    const std::size_t start = ++at;
    // Where the digits stop is no secret.
    while (at < text.size() && is_hex_digit(text[at]).declassify()) ++at;
    const std::size_t end = at;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    const std::size_t next = text.find_first_not_of(kWhitespace, at + 1);
    if (next != std::string_view::npos && text[next] == ':') continue;  // It is a name.
    append(rest, text.substr(copied, start - copied));
    append(rest, std::to_string(digits_.size()) + " ");
    digits_.push_back(ByteView(text_).subspan(start, end - start));
    copied = end;
  }
  append(rest, text.substr(copied));
  return rest;
}

Json::Json(ByteView text) : text_(copy_of(without_bom(text))) {
  const Bytes bytes = without_digits();
  const std::string_view rest = as_text(bytes);
  validate(!trimmed(rest).empty(), "the file is empty");
  // The parser would take a NUL for the end.
  validate(rest.find('\0') == std::string_view::npos, "not UTF-8 JSON: it holds a NUL byte");
  try {
    value_ = std::make_unique<JsonValue>(JsonValue::parse(rest));
  } catch (const JsonValue::parse_error& error) {  // Its own message quotes the input.
    const std::string line =
        std::to_string(1 + std::ranges::count(rest.substr(0, error.byte - 1), '\n'));
    validate(!std::string_view(error.what()).ends_with("expected end of input"),
             "something follows the JSON value, on line " + line,
             "a file holds one key, group or signature");
    validate(error.byte <= rest.size(), "the JSON is cut short");
    throw Failure(Status::invalid, "not valid UTF-8 JSON, on line " + line);
  } catch (const JsonValue::out_of_range&) {
    throw Failure(Status::invalid, "a number in the JSON is too large");
  }
}

Json::~Json() = default;

void Node::validate(bool holds, std::string_view otherwise, Hint hint) const {
  if (holds) return;
  const Failure failure(Status::invalid, std::string(otherwise), hint);
  throw path_.empty() ? Failure(failure) : failure.in_member(path_);
}

std::string Node::path_to(const std::string& member) const {
  return path_.empty() ? member : path_ + "." + member;
}

bool Node::is_text() const { return value_->is_string(); }
bool Node::is_object() const { return value_->is_object(); }

std::optional<Node> Node::find(const std::string& member) const {
  validate(is_object(), "not a JSON object");
  const auto found = value_->find(member);
  if (found == value_->end()) return std::nullopt;
  return Node(*owner_, &*found, path_to(member));
}

Node Node::operator[](const std::string& member) const {
  if (std::optional<Node> found = find(member)) return std::move(*found);
  throw Failure(Status::invalid, path_to(member) + ": the member is missing");
}

std::size_t Node::size() const {
  validate(value_->is_array(), "not a JSON array");
  return value_->size();
}

std::vector<Node> Node::items() const {
  std::vector<Node> nodes;
  nodes.reserve(size());
  for (const JsonValue& item : *value_) {
    nodes.push_back({*owner_, &item, path_ + "[" + std::to_string(nodes.size()) + "]"});
  }
  return nodes;
}

Bytes Node::characters() const {
  validate(is_text(), "not a string");
  const std::string_view parsed = value_->get_ref<const std::string&>();
  std::size_t index = 0;
  std::from_chars(parsed.data(), parsed.data() + parsed.size(), index);
  Bytes whole = copy_of(owner_->digits_.at(index));
  append(whole, parsed.substr(parsed.find(' ') + 1));
  return whole;
}

std::string Node::text() const { return std::string(as_text(characters())); }

bool Node::boolean() const {
  validate(value_->is_boolean(), "neither true nor false");
  return value_->get<bool>();
}

Word Node::count() const {
  validate(value_->is_number_unsigned(), "not a whole number");
  return value_->get<Word>();
}

double Node::real() const {
  validate(value_->is_number() && value_->get<double>() >= 0, "not a number from 0 up");
  return value_->get<double>();
}

Bytes Node::hex() const {
  const Bytes digits = characters();
  if (path_ == "secret") classify(digits);
  std::optional<Bytes> bytes = from_hex(as_text(digits));
  validate(bytes.has_value(), "not pairs of hex digits");
  return std::move(bytes).value();
}

Bytes Node::hex(std::size_t size) const {
  Bytes bytes = hex();
  validate(bytes.size() == size, "the length is not " + std::to_string(size) + " bytes");
  return bytes;
}

BigNum Node::hex_integer() const {
  std::optional<BigNum> integer = BigNum::from_hex(text());
  validate(integer.has_value(), "not an integer in hex");
  return std::move(integer).value();
}

std::string dump(const nlohmann::ordered_json& value, Layout layout) {
  return value.dump(layout == Layout::indented ? 2 : -1, ' ', true,
                    nlohmann::ordered_json::error_handler_t::replace) +
         "\n";
}

}  // namespace xtr::format
