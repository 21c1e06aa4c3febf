// Vectors whose lanes do not fill whole bytes, such as those of `i1` or `i4`.
// As in LLVM, each row lies in memory as one integer, the first lane lowest.

#ifndef ASSAY_INTERPRETER_PACKEDLANES_H
#define ASSAY_INTERPRETER_PACKEDLANES_H

#include "assay/Interpreter/Format.h"

namespace assay {

/// Whether `format` is of such a vector. Its `offsets` are then those of its
/// rows, and its lanes have none.
inline bool hasPackedLanes(const Format &format) {
  return format.kind == Format::Sequence && !format.offsets.empty();
}

/// The vector whose bytes `byteAt` gives, by their offsets.
Datum unpackLanes(const Format &format,
                  llvm::function_ref<Datum(uint64_t)> byteAt);

/// The reverse. A byte has one taint, so poison lanes that share it with others
/// get some value.
void packLanes(const Format &format, const Datum &vector,
               llvm::function_ref<void(uint64_t, const Datum &)> setByte);

} // namespace assay

#endif // ASSAY_INTERPRETER_PACKEDLANES_H
