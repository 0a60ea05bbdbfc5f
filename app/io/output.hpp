#pragma once

#include "core/stream.hpp"
#include "io/descriptor.hpp"

namespace xtr::app {

enum class Content {
  text,
  binary,      // Refused to a terminal.
  message,     // A user's own bytes: refused to a terminal unless they are plain text.
  plaintext,   // The same, with mode 0600.
  shared_key,  // Mode 0600.
  public_key,  // Synced to disk.
  secret_key,  // Both.
};

// Which regular files an output may take the place of.
enum class Replace {
  nothing,
  all_but_keys,
  anything,   // That is not an input.
  even_input  // For rewriting a file.
};

// The reader of a pipe has gone, and SIGPIPE is ignored. The run ends with no message.
struct ClosedPipe : std::exception {};

// Standard output for "-", and else a file that appears whole at commit() or not at all. Devices
// and FIFOs are written directly. Open every input first, so that it can be told apart from them.
class Output final : public Sink {
 public:
  Output(const std::string& path, Content content, Replace replace);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() override;

  // Whether it is written in place, and not as a new regular file.
  bool is_direct() const { return target_.empty(); }

  void write(ByteView bytes) override;
  void write(std::string_view text) { write(as_bytes(text)); }
  void commit();
  // Neither appears unless both have been written, and no signal comes between the two.
  void commit_with(Output& companion);

 private:
  void open_directly(Descriptor file);
  void open_temporary(const std::string& path, const std::optional<struct stat>& existing);
  void finish_writing();
  void put_in_place();
  void sync_folder() const;
  void forget_temporary();

  std::string name_;
  Content content_;
  Descriptor file_;
  bool is_terminal_ = false;
  bool may_replace_ = false;
  std::string target_;
  std::string temporary_;
  std::vector<struct stat> claimed_;
};

// Writes a whole output at once.
void write_output(const std::string& path, Content content, Replace replace, ByteView bytes);

// Opens a log for appending. It must not be an input or a key.
Descriptor open_log(const std::string& path);

}  // namespace xtr::app
