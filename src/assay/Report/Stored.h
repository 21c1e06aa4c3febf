// What the files of a history have in common: a version, dates and names.

#ifndef ASSAY_REPORT_STORED_H
#define ASSAY_REPORT_STORED_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

#include <ctime>
#include <optional>
#include <string>

namespace assay::report {

/// The version of a history's files that is written, and the latest read.
inline constexpr unsigned formatVersion = 1;
inline constexpr llvm::StringLiteral formatKey = "assay_format";

/// A file from a later release. Unlike a damaged one, it is never skipped.
struct LaterFormatError : llvm::ErrorInfo<LaterFormatError, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static char ID; // NOLINT(readability-identifier-naming): LLVM's name.
};

/// What is wrong with the file at `path`.
llvm::Error makeFileError(llvm::StringRef path, const llvm::Twine &message);

/// Fails unless `version` is a number from 1 to `latest`.
llvm::Error checkFormat(llvm::StringRef path, const llvm::json::Value *version,
                        unsigned latest);

llvm::Expected<llvm::json::Object> readJsonObject(llvm::StringRef path);

/// A hash of `text`, as 16 hexadecimal digits.
std::string fingerprint(llvm::StringRef text);

/// A name for what holds `contents`. Names sort by date and never collide, and
/// storing one thing twice gives one name.
std::string nameByContents(llvm::StringRef date, llvm::StringRef contents);

/// Adds `document` to the folder `history`, and gives the new file's path.
llvm::Expected<std::string> store(llvm::StringRef history, llvm::StringRef date,
                                  llvm::json::Object document);

/// In UTC, as 2026-01-31T23:59:59Z, so that dates sort as text.
std::string formatDate(time_t time);
std::string currentDate();
/// Reads ISO 8601, and what older releases of Google Benchmark write.
std::optional<time_t> parseDate(llvm::StringRef text);

/// Whether more than a week lies between two dates. A machine or a campaign
/// that has been silent for so long no longer speaks for the present.
bool isLongBefore(llvm::StringRef earlier, llvm::StringRef later);

} // namespace assay::report

#endif // ASSAY_REPORT_STORED_H
