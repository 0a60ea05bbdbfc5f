#pragma once

#include "io/replacing.hpp"
#include "io/staged_file.hpp"

namespace xtr::app {

enum class Content {
  text,
  binary,           // Refused to a terminal.
  message,          // A user's own bytes: refused to a terminal unless they are plain text.
  plaintext,        // The same, and a file made for it is private.
  shared_key,       // Even a file that the shell has opened is made private.
  public_key,       // Even a file that the shell has opened is synced.
  secret_key,       // Both.
  batch_signature,  // Not synced, as it can be made again. No link or device may have its name.
};

struct Replacing {
  Objection objection = keep_keys_and_read_only;  // Or none.
  bool forced = false;
  bool rewrites = false;  // The file is an input, and keeps its owner though it is a secret.
};

// The reader of a pipe has gone, and SIGPIPE is ignored. The run ends with no message.
struct ClosedPipe : std::exception {};

// Standard output for "-", and else a file that appears whole at commit() or not at all. Devices
// and FIFOs are written directly. Open every input first, so that it can be told apart from them.
class Output final : public Sink {
 public:
  Output(const std::string& path, Content content, Replacing replacing = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() override;

  // Whether it is written in place, and not as a new regular file.
  bool is_direct() const { return !staged_; }
  bool is_terminal() const { return is_terminal_; }

  void write(ByteView bytes) override;
  void write(std::string_view text) { write(as_bytes(text)); }
  void commit();
  // Writes the whole output at once.
  template <class Whole>
  void commit(const Whole& whole) {
    write(whole);
    commit();
  }
  // Neither appears unless both have been written, and no signal comes between the two.
  void commit_with(Output& companion);

 private:
  void open_directly(Descriptor file);
  void open_device(const std::string& path, const struct stat& status);
  std::optional<Occupant> vetted_occupant(const std::string& target) const;
  void take_over_from(const Occupant& occupant);
  bool put_in_place();

  std::string name_;
  Content content_;
  Replacing replacing_;
  Descriptor direct_;
  std::optional<StagedFile> staged_;
  bool is_terminal_ = false;
  std::optional<struct stat> claimed_;
};

// Opens a log for appending. It must not be an input or a key.
Descriptor open_log(const std::string& path);

}  // namespace xtr::app
