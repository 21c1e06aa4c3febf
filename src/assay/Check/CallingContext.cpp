#include "assay/Check/CallingContext.h"

using namespace llvm;

namespace assay {

/// In the order of `CallingContext`. The names are stored, so never change.
static constexpr std::pair<StringLiteral, StringLiteral> contextWords[] = {
    {"", ""},
    {"aliased-arguments", "when buffer arguments alias"},
    {"second-call", "on a second call"},
    {"writing-externals", "when an external function writes to its buffers"},
    {"least-alignment", "when buffers are no more aligned than promised"}};

StringRef nameOf(CallingContext context) {
  return contextWords[static_cast<unsigned>(context)].first;
}

StringRef describe(CallingContext context) {
  return contextWords[static_cast<unsigned>(context)].second;
}

} // namespace assay
