#pragma once

#include <string>
#include <vector>

namespace xtr::app {

// Text in columns, two spaces apart.
class Table {
 public:
  // A letter for each column: l for flush left, r for flush right.
  explicit Table(std::string alignments) : alignments_(std::move(alignments)) {}

  void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
  std::string text() const;

 private:
  std::string alignments_;
  std::vector<std::vector<std::string>> rows_;
};

// With this many digits after the point.
std::string fixed(double value, int digits);

}  // namespace xtr::app
