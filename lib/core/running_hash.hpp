#pragma once

#include "core/hash.hpp"

namespace xtr {

// The SHA-256 of all that is written to it.
class RunningHash final : public Sink {
 public:
  RunningHash();
  RunningHash(const RunningHash&) = delete;
  RunningHash& operator=(const RunningHash&) = delete;
  ~RunningHash() override;

  void write(ByteView bytes) override;
  // Once, at the end.
  Digest digest();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace xtr
