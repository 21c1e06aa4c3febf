#include "assay/Driver/OwnPipeline.h"

#include "assay/Check/Pipeline.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace assay {

/// MLIR's own parser reads the resource. `PassReproducerOptions` would too, but
/// gives no pipeline back unless every pass in it is known.
static std::string fromReproducer(StringRef text) {
  size_t start = text.rfind("{-#");
  if (start == StringRef::npos || !text.contains("mlir_reproducer"))
    return "";
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::ScopedDiagnosticHandler quiet(&context, [](mlir::Diagnostic &) {});
  mlir::ParserConfig config(&context);
  std::string pipeline;
  config.attachResourceParser("mlir_reproducer",
                              [&](mlir::AsmParsedResourceEntry &entry) {
                                if (entry.getKey() == "pipeline")
                                  pipeline = entry.parseAsString().value_or("");
                                return success();
                              });
  mlir::Block ignored;
  (void)mlir::parseSourceString(text.drop_front(start).str(), &ignored, config);
  return pipeline;
}

/// Whether a flag of an `opt` tool may name a pass. One that nobody knows does:
/// without it, the rest of the pipeline would pass in the name of the whole.
static bool mayBePass(StringRef flag) {
  if (isRegisteredPass(flag))
    return true;
  static constexpr StringLiteral driverFlags[] = {"allow-unregistered-",
                                                  "color",
                                                  "debug",
                                                  "disable-verif",
                                                  "dump-pass-pipeline",
                                                  "elide-resource-",
                                                  "emit-bytecode",
                                                  "irdl-file",
                                                  "load-dialect-plugin",
                                                  "load-pass-plugin",
                                                  "log-",
                                                  "mlir-",
                                                  "no-implicit-module",
                                                  "output-split-marker",
                                                  "print-op-generic",
                                                  "profile-actions-to",
                                                  "remark",
                                                  "run-reproducer",
                                                  "split-input-file",
                                                  "verify-"};
  return flag.size() > 1 && isLower(flag[0]) &&
         none_of(driverFlags,
                 [&](StringRef start) { return flag.starts_with(start); });
}

/// `command`, with each `|`, `&` and `;` outside quotes as a word of its own.
static std::string spaceOperators(StringRef command) {
  std::string spaced;
  char quote = 0;
  for (char c : command) {
    if (c == quote || (!quote && (c == '"' || c == '\'')))
      quote = quote ? 0 : c;
    bool isOperator = !quote && StringRef("|&;").contains(c) &&
                      !StringRef(spaced).ends_with(">");
    spaced += isOperator ? std::string{' ', c, ' '} : std::string{c};
  }
  return spaced;
}

/// The passes among the flags of `opt` tools in one command, up to the first
/// other tool that they are piped into.
static std::string fromCommand(StringRef command) {
  BumpPtrAllocator memory;
  StringSaver saver(memory);
  SmallVector<const char *> tokens;
  cl::TokenizeGNUCommandLine(spaceOperators(command), saver, tokens);
  SmallVector<StringRef> words(tokens.begin(), tokens.end());
  std::vector<std::string> passes;
  bool isInTool = false;
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    if (!word.starts_with("-")) {
      isInTool = word.ends_with("-opt") ||
                 (isInTool && !is_contained({"|", "&", ";"}, word));
      if (!isInTool && word != "|" && !passes.empty())
        break;
      continue;
    }
    auto [name, value] = word.ltrim('-').split('=');
    if (!isInTool)
      continue;
    if (name == "pass-pipeline" || name == "p")
      append_range(passes, splitPipeline(value.empty() && i + 1 < words.size()
                                             ? words[++i]
                                             : value));
    else if (mayBePass(name))
      passes.push_back(value.empty() ? name.str()
                                     : (name + "{" + value + "}").str());
  }
  return join(passes, ",");
}

static bool hasOnlyKnownPasses(StringRef pipeline) {
  return all_of(passNamesOf(pipeline), isRegisteredPass);
}

std::string ownPipeline(StringRef text) {
  std::string command;
  std::vector<std::string> runs;
  for (StringRef line : split(text, '\n')) {
    line = line.trim();
    if (!line.consume_front("//"))
      continue;
    line = line.ltrim();
    if (line.consume_front("PIPELINE:") && !line.empty())
      return line.trim().str();
    if (!line.consume_front("RUN:"))
      continue;
    bool goesOn = line.consume_back("\\");
    command += line;
    if (!goesOn)
      runs.push_back(fromCommand(std::exchange(command, "")));
  }
  if (std::string found = fromReproducer(text); !found.empty())
    return found;
  std::erase(runs, "");
  if (auto known = find_if(runs, hasOnlyKnownPasses); known != runs.end())
    return *known;
  return runs.empty() ? "" : runs[0];
}

} // namespace assay
