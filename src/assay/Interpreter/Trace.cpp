#include "assay/Interpreter/Trace.h"

#include "assay/Interpreter/Tracker.h"
#include "llvm/Support/Format.h"

namespace assay {

void Trace::print(llvm::StringRef text) {
  decorate(text);
  record(text);
}

void Trace::print(const Datum &number, ScalarType type, bool isSigned) {
  if (type.semantics) {
    if (stream)
      *stream << llvm::format("%g", number.real(type));
    return record(number, type);
  }
  // The runner's printers take 64 bits, so lowering must not change the event.
  unsigned width = std::max(type.width, 64U);
  Datum wide = resized(number, type.width, width, isSigned);
  if (stream)
    wide.integer(width).print(*stream, isSigned);
  record(wide, {width, nullptr});
}

void Trace::decorate(llvm::StringRef text) {
  if (stream)
    *stream << text;
}

void Trace::record(llvm::StringRef text) {
  if (stream)
    return;
  pending += text;
  bytes += text.size();
}

void Trace::record(const Datum &number, ScalarType type) {
  if (stream)
    return;
  kept.push_back({std::exchange(pending, {}), number, type});
  bytes += sizeof(Event);
}

} // namespace assay
