#include "assay/Report/Git.h"

#include "assay/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace assay::report {

/// The number that `git COMMAND... REVISION` prints.
static std::optional<int64_t> askGit(ArrayRef<StringRef> command,
                                     StringRef revision) {
  ErrorOr<std::string> git = sys::findProgramByName("git");
  SmallString<128> output;
  if (!git || sys::fs::createTemporaryFile("assay-git", "txt", output))
    return std::nullopt;
  FileRemover remover(output);
  SmallVector<StringRef> words{*git};
  append_range(words, command);
  words.append({"--end-of-options", revision, "--"});
  if (sys::ExecuteAndWait(*git, words, std::nullopt,
                          {StringRef(), output.str(), StringRef()}) != 0)
    return std::nullopt;
  std::string text = expectedToOptional(readFile(output)).value_or("");
  int64_t number = 0;
  if (!to_integer(StringRef(text).trim(), number, 10))
    return std::nullopt;
  return number;
}

std::optional<CommitPlace> findCommit(StringRef commit) {
  std::string revision = (commit + "^{commit}").str();
  std::optional<int64_t> date =
      askGit({"log", "-1", "--no-show-signature", "--format=%ct"}, revision);
  if (!date)
    return std::nullopt;
  return CommitPlace{*date,
                     askGit({"rev-list", "--count"}, revision).value_or(0)};
}

} // namespace assay::report
