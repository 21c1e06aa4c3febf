#include "assay/Campaign/OutputFolder.h"

#include "assay/Campaign/SummaryFile.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace llvm;

namespace assay {

static std::string numberedSummary(StringRef folder, unsigned number) {
  return formatv("{0}/summary.{1}.json", folder, number);
}

std::vector<std::string> findSummaries(StringRef folder) {
  std::vector<std::string> paths = {(folder + "/summary.json").str()};
  while (sys::fs::exists(numberedSummary(folder, paths.size())))
    paths.push_back(numberedSummary(folder, paths.size()));
  return paths;
}

/// Makes the first `summary.N.json` that is not there, so that nobody else can.
static std::error_code reserveSummary(StringRef folder, std::string &path) {
  for (unsigned number = 1;; ++number) {
    path = numberedSummary(folder, number);
    std::error_code error;
    raw_fd_ostream empty(path, error, sys::fs::CD_CreateNew);
    if (error != std::errc::file_exists)
      return error;
  }
}

static Error unwritable(StringRef folder, std::error_code error) {
  if (!error)
    return Error::success();
  return makeError("the output folder " + folder +
                   " cannot be written: " + error.message());
}

static Error makeFolder(StringRef folder) {
  std::string findings = (folder + "/findings").str();
  std::error_code error = sys::fs::create_directories(findings);
  return unwritable(
      folder,
      error ? error : sys::fs::access(findings, sys::fs::AccessMode::Write));
}

Error prepareFolder(StringRef folder) {
  if (auto error = makeFolder(folder))
    return error;
  std::string summary = (folder + "/summary.json").str(), older;
  if (!sys::fs::exists(summary))
    return Error::success();
  std::error_code error = reserveSummary(folder, older);
  return unwritable(folder, error ? error : sys::fs::rename(summary, older));
}

OutputFolder::~OutputFolder() {
  if (lock >= 0)
    close(lock);
}

Error OutputFolder::open(raw_ostream &log) {
  if (auto error = makeFolder(root))
    return error;
  lock = ::open(root.c_str(), O_RDONLY | O_CLOEXEC);
  isTaken = flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (!isTaken) {
    summaryPath = root + "/summary.json";
    return prepareFolder(root);
  }
  if (auto error = unwritable(root, reserveSummary(root, summaryPath)))
    return error;
  log << "note: another campaign is running in " << root
      << ", so the summary of this one is " << summaryPath << "\n";
  return Error::success();
}

std::string OutputFolder::placeOf(const Finding &finding) {
  return "findings/" + finding.fileName();
}

Error OutputFolder::store(const Finding &finding) const {
  return writeFileAtomically(root + "/" + placeOf(finding),
                             finding.print(environment));
}

Error OutputFolder::store(Summary summary) const {
  summary.provenance.isConcurrent = isTaken;
  if (draft)
    summary.findings.push_back(*draft);
  return writeSummary(summary, summaryPath);
}

Error OutputFolder::storeDraft(Finding failure, uint64_t index) {
  failure.file = placeOf(failure);
  failure.survey(environment);
  failure.count = 1;
  failure.firstCases = {index};
  // Its cause is not known, so it is like no other.
  failure.variants = {
      {.ops = {"unreduced " + failure.file}, .firstCase = index, .count = 1}};
  isDraftOld = sys::fs::exists(root + "/" + failure.file);
  draft = std::move(failure);
  return isDraftOld ? Error::success() : store(*draft);
}

Error OutputFolder::dropDraft(const Summary &summary) {
  std::string file = std::exchange(draft, std::nullopt)->file;
  if (auto error = store(summary))
    return error;
  bool isKept =
      isDraftOld || any_of(summary.findings, [&](const Finding &finding) {
        return finding.file == file;
      });
  if (!isKept)
    (void)sys::fs::remove(root + "/" + file);
  return Error::success();
}

} // namespace assay
