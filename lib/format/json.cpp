#include "format/json.hpp"

#include <nlohmann/json.hpp>

#include "core/failure.hpp"
#include "core/hex.hpp"
#include "core/random.hpp"
#include "format/text.hpp"

namespace xtr::format {
namespace {

using Value = nlohmann::json;

// Builds the value, within the limits. The library's own builder lets a later member replace an
// earlier one, and its messages quote the input.
class Builder final : public nlohmann::json_sax<Value> {
 public:
  Builder(Value& root, std::string_view text) : slot_(&root), text_(text) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Value::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Value::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    const auto [member, is_new] = open_.back()->emplace(name, nullptr);
    if (!is_new) {
      throw Failure(Status::invalid, "the member " + format::quoted(name) + " is there twice");
    }
    slot_ = &*member;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Value::exception& /*error*/) override {
    const std::string_view before = text_.substr(0, position - 1);
    const std::string line = std::to_string(1 + std::count(before.begin(), before.end(), '\n'));
    validate(!complete_, "something follows the JSON value, on line " + line,
             "a file holds one key, group or signature");
    validate(position <= text_.size(), "the JSON is cut short");
    throw Failure(Status::invalid, "not valid UTF-8 JSON, on line " + line);
  }

 private:
  bool add(Value value) {
    if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
    *slot_ = std::move(value);
    return true;
  }
  bool open(Value container) {
    validate(open_.size() < kMaxJsonDepth, "the JSON is nested more than 16 deep");
    add(std::move(container));
    open_.push_back(slot_);
    return true;
  }
  bool close() {
    open_.pop_back();
    complete_ = open_.empty();
    return true;
  }

  Value* slot_;
  std::vector<Value*> open_;
  bool complete_ = false;
  std::string_view text_;
};

// Where the string value of the next "secret" member starts, or npos.
std::size_t find_secret(std::string_view text) {
  constexpr std::string_view kName = "\"secret\"";
  for (std::size_t at = text.find(kName); at != std::string_view::npos; at = text.find(kName, at)) {
    at += kName.size();
    const std::size_t colon = text.find_first_not_of(kWhitespace, at);
    if (colon == std::string_view::npos || text[colon] != ':') continue;
    const std::size_t quote = text.find_first_not_of(kWhitespace, colon + 1);
    if (quote != std::string_view::npos && text[quote] == '"') return quote + 1;
  }
  return std::string_view::npos;
}

}  // namespace

Bytes Json::lift_secrets(std::string_view text) {
  Bytes rest;
  for (std::size_t start = 0; (start = find_secret(text)) != std::string_view::npos;) {
    std::size_t end = start;
    // Where the digits stop is no secret.
    while (end < text.size() && is_hex_digit(text[end]).declassify()) ++end;
    const std::string_view digits = text.substr(start, end - start);
    append(rest, text.substr(0, start));
    if (text.substr(end).starts_with('"')) {
      const Bytes noise = random_bytes(16);
      declassify(noise);  // It only keeps a file from naming the placeholder itself.
      append_hex(rest, noise);
      classify(secrets_[to_hex(noise)] = copy_of(as_bytes(digits)));
    } else {
      append(rest, digits);
    }
    text.remove_prefix(end);
  }
  append(rest, text);
  return rest;
}

Json::Json(ByteView text) : value_(std::make_unique<Value>()) {
  const Bytes lifted = lift_secrets(as_text(without_bom(text)));
  const std::string_view rest = as_text(lifted);
  validate(!trimmed(rest).empty(), "the file is empty");
  // The parser would take a NUL for the end.
  validate(rest.find('\0') == std::string_view::npos, "not UTF-8 JSON: it holds a NUL byte");
  Builder builder(*value_, rest);
  Value::sax_parse(rest.begin(), rest.end(), &builder);
}

Json::~Json() = default;

void Node::validate(bool holds, std::string_view otherwise, std::string_view hint) const {
  if (holds) return;
  const Failure failure(Status::invalid, std::string(otherwise), std::string(hint));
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
  return Node(*owner_, *found, path_to(member));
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
  for (const Value& item : *value_) {
    nodes.push_back({*owner_, item, path_ + "[" + std::to_string(nodes.size()) + "]"});
  }
  return nodes;
}

const std::string& Node::text() const {
  validate(is_text(), "not a string");
  return value_->get_ref<const std::string&>();
}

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
  std::string_view digits = text();
  if (const auto lifted = owner_->secrets_.find(text()); lifted != owner_->secrets_.end()) {
    digits = as_text(lifted->second);
  }
  std::optional<Bytes> bytes = from_hex(digits);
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
