// A reproducer as Markdown, and as a lit test.

#include "assay/Export/Export.h"
#include "assay/Support/Config.h"
#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

namespace assay {

/// A code block that nothing in `text` can end.
static std::string fenced(StringRef language, StringRef text) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += '`';
  return (fence + language + "\n" + text.rtrim('\n') + "\n" + fence + "\n\n")
      .str();
}

static std::string titleOf(const Outcome &outcome) {
  std::string pass = outcome.pass;
  std::ranges::replace_if(pass, std::not_fn(llvm::isAlnum), '-');
  return (pass.empty() ? "A pipeline" : pass) + ": " +
         nameOf(outcome.kind).str();
}

std::string toMarkdown(const Reproducer &reproducer) {
  const auto &[outcome, module, diff, transform, lower, run, expected, actual,
               obstacle] = reproducer;
  std::string text = "# " + titleOf(outcome) + "\n\nFound by Assay " + version +
                     ", on MLIR " LLVM_VERSION_STRING ".\n\n" +
                     fenced("text", outcome.describe());
  if (!obstacle.empty())
    text += "**Stock tools do not show this fault.** The above is from Assay's "
            "own check. What keeps them from it:\n\n" +
            fenced("text", obstacle);
  text += "## To reproduce\n\nSave this as `repro.mlir`:\n\n" +
          fenced("mlir", module);
  std::string command = transform + " < repro.mlir";
  if (obstacle.empty() && !run.empty())
    command += " |\n  " + lower + " |\n  " + run;
  text += fenced("sh", command);
  if (obstacle.empty())
    text += "## Expected\n\n" + fenced("text", expected) + "## Actual\n\n" +
            fenced("text", actual);
  if (!diff.empty())
    text += "## What the pipeline does\n\n" + fenced("diff", diff);
  text.pop_back();
  return text;
}

/// Keeps lit from substituting. A `%` is always inside single quotes, and the
/// empty pair after it breaks up `%(line)`, which even `%%` does not protect.
static std::string escapeForLit(StringRef command) {
  return llvm::join(llvm::split(command, '%'), "%%''");
}

static std::string checkLines(StringRef expected, const std::string &prefix) {
  std::string text;
  for (StringRef line : linesOf(expected)) {
    text += "// " + prefix;
    if (line.empty()) {
      text += "-EMPTY:\n";
      continue;
    }
    text += text.size() > prefix.size() + 3 ? "-NEXT" : "";
    if (line == openLine || line.trim().empty() || !all_of(line, llvm::isPrint))
      text += ": {{.+}}\n";
    else if (line.contains("{{") || line.contains("[["))
      text += "{LITERAL}: " + line.str() + "\n";
    else
      text += ": " + line.str() + "\n";
  }
  return text;
}

llvm::Expected<std::string> toLitTest(const Reproducer &reproducer) {
  if (StringRef(reproducer.transform + reproducer.lower)
          .find_first_of("\r\n") != StringRef::npos)
    return makeError("a command of several lines does not fit in a RUN line");
  std::string body =
      "// " + titleOf(reproducer.outcome) + "\n" + reproducer.module;
  std::string text = "// RUN: " + escapeForLit(reproducer.transform) + " < %s";
  if (!reproducer.run.empty()) {
    std::string prefix = "CHECK";
    while (StringRef(body + reproducer.expected).contains(prefix))
      prefix += 'X';
    text += " \\\n// RUN: | " + escapeForLit(reproducer.lower) +
            " \\\n// RUN: | " + escapeForLit(reproducer.run) +
            " \\\n// RUN: | FileCheck %s --match-full-lines --check-prefix=" +
            prefix;
    body = StringRef(body).rtrim().str() + "\n\n" +
           checkLines(reproducer.expected, prefix);
  }
  // lit reads no further, so nothing in the module can be a directive.
  return text + "\n// END.\n\n" + body;
}

} // namespace assay
