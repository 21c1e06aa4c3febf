#ifndef ASSAY_PROPS_DRIVER_TERMINAL_H
#define ASSAY_PROPS_DRIVER_TERMINAL_H

#include "assay/Execute/Shell.h"
#include "assay/Support/Config.h"
#include "assay/Support/Files.h"
#include "props/Support/Testing.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

#include <sys/wait.h>

namespace assay::test {

/// A scratch folder in which commands run, with the tools on the path.
struct Terminal {
  Terminal() {
    REQUIRE_FALSE(llvm::sys::fs::createUniqueDirectory("assay é", folder));
  }
  ~Terminal() { (void)llvm::sys::fs::remove_directories(folder); }

  /// The exit status. `output` then has both streams.
  int run(const std::string &command, const std::string &input = "") {
    ShellRun ran = runShell(
        "cd " + shellQuote(folder) + "; PATH=" +
            shellQuote(ASSAY_BINARY_DIR "/bin:" + std::string(mlirToolsDir)) +
            ":$PATH; corpus=" + shellQuote(ASSAY_SOURCE_DIR "/corpus") +
            "; readers=" +
            shellQuote(ASSAY_SOURCE_DIR "/props/Driver/readers") +
            "; build=" + shellQuote(ASSAY_BINARY_DIR) + "; " + command,
        input, 600);
    output = ran.output + ran.errors;
    UNSCOPED_INFO(command << "\n" << output);
    return WEXITSTATUS(ran.status);
  }

  /// The summary in the folder of a campaign.
  llvm::json::Object summaryOf(const std::string &campaign = "assay-out") {
    auto summary = llvm::cantFail(llvm::json::parse(
        llvm::cantFail(readFile(folder + "/" + campaign + "/summary.json"))));
    return std::move(*summary.getAsObject());
  }
  int64_t countOf(llvm::StringRef field,
                  const std::string &campaign = "assay-out") {
    return summaryOf(campaign).getInteger(field).value_or(-1);
  }

  /// The file and count of each finding of a campaign, and its numbers of
  /// cases.
  std::string digest(const std::string &campaign) {
    llvm::json::Object summary = summaryOf(campaign);
    std::string text =
        llvm::formatv("{0} {1}", summary["cases"], summary["fired"]);
    for (const auto &finding : *summary.getArray("findings"))
      text += llvm::formatv(" {0} {1}", *finding.getAsObject()->get("file"),
                            *finding.getAsObject()->get("count"));
    return text;
  }

  llvm::SmallString<128> folder;
  std::string output;
};

} // namespace assay::test

#endif // ASSAY_PROPS_DRIVER_TERMINAL_H
