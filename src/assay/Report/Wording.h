// Numbers and names as people read them.

#ifndef ASSAY_REPORT_WORDING_H
#define ASSAY_REPORT_WORDING_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay::report {

/// With three significant digits, in a fitting unit.
std::string formatSeconds(double seconds);

/// A fraction as a signed percentage: +30.0%.
std::string formatChange(double change);

/// `text` as it must be written to stay text in a cell of a Markdown table.
std::string escapeMarkdown(llvm::StringRef text);

} // namespace assay::report

#endif // ASSAY_REPORT_WORDING_H
