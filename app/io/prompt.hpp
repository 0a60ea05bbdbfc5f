#pragma once

#include <termios.h>

#include "core/stream.hpp"
#include "io/descriptor.hpp"

namespace xtr::app {

// Has the controlling terminal to itself, with echo off, for as long as it lives.
class Prompt final : private Source {
 public:
  // With no terminal it fails at once, and the hint names `option` as the other way.
  explicit Prompt(std::string_view option);
  Prompt(const Prompt&) = delete;
  Prompt& operator=(const Prompt&) = delete;
  ~Prompt() override;

  Bytes ask(const std::string& question);

 private:
  std::size_t read(ByteSpan buffer) override;

  Descriptor terminal_;
  std::string other_way_;
  termios before_ = {};
};

}  // namespace xtr::app
