#ifndef ASSAY_INTERPRETER_TRACE_H
#define ASSAY_INTERPRETER_TRACE_H

#include "assay/Interpreter/Datum.h"

namespace assay {

/// What a run shows the outside world, in order: prints and external calls.
/// Numbers are kept apart from text, so that they can be compared as values.
class Trace {
public:
  struct Event {
    /// The text since the previous number.
    std::string text;
    Datum number;
    ScalarType type;
  };

  /// With a stream, prints go there as they happen and nothing is kept.
  explicit Trace(llvm::raw_ostream *stream = nullptr) : stream(stream) {}

  void print(llvm::StringRef text);
  /// Prints as the runner libraries do.
  void print(const Datum &number, ScalarType type, bool isSigned);
  /// Text that is printed but not compared, such as an address or a stride.
  void decorate(llvm::StringRef text);

  /// Like `print`, for what is compared but not printed.
  void record(llvm::StringRef text);
  void record(const Datum &number, ScalarType type);

  llvm::ArrayRef<Event> events() const { return kept; }
  /// The text after the last number.
  llvm::StringRef tail() const { return pending; }
  /// What counts towards the memory limit.
  uint64_t liveBytes() const { return bytes; }

private:
  llvm::raw_ostream *stream;
  std::vector<Event> kept;
  std::string pending;
  uint64_t bytes = 0;
};

} // namespace assay

#endif // ASSAY_INTERPRETER_TRACE_H
