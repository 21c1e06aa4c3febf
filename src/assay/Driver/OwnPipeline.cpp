#include "assay/Driver/OwnPipeline.h"

#include "assay/Check/Pipeline.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace assay {

static std::string fromReproducer(StringRef text) {
  StringRef rest =
      text.split("mlir_reproducer:").second.split("pipeline:").second.ltrim();
  std::string pipeline;
  if (!rest.consume_front("\""))
    return "";
  while (!rest.empty() && !rest.starts_with("\"")) {
    uint8_t byte = 0;
    if (rest.consume_front("\\") && rest.size() > 1 &&
        tryGetHexFromNibbles(rest[0], rest[1], byte))
      rest = rest.drop_front();
    pipeline += byte ? static_cast<char>(byte) : rest.take_front().str()[0];
    rest = rest.substr(1);
  }
  return pipeline;
}

/// The passes among the flags of `opt` tools in one command, up to the first
/// other tool that they are piped into.
static std::string fromCommand(StringRef command) {
  BumpPtrAllocator memory;
  StringSaver saver(memory);
  SmallVector<const char *> tokens;
  cl::TokenizeGNUCommandLine(command, saver, tokens);
  SmallVector<StringRef> words(tokens.begin(), tokens.end());
  std::vector<std::string> passes;
  bool isInTool = false;
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    if (!word.starts_with("-")) {
      isInTool =
          word.ends_with("-opt") || (isInTool && word != "|" && word != "&&");
      continue;
    }
    auto [name, value] = word.ltrim('-').split('=');
    if (!isInTool || name.empty())
      continue;
    if (name == "pass-pipeline" || name == "p")
      append_range(passes, splitPipeline(value.empty() && i + 1 < words.size()
                                             ? words[++i]
                                             : value));
    else if (mlir::PassInfo::lookup(name) ||
             mlir::PassPipelineInfo::lookup(name) || name.starts_with("test-"))
      passes.push_back(value.empty() ? name.str()
                                     : (name + "{" + value + "}").str());
  }
  return join(passes, ",");
}

std::string ownPipeline(StringRef text) {
  std::string command, found = fromReproducer(text);
  for (StringRef line : split(text, '\n')) {
    line = line.trim();
    if (!found.empty() || !line.consume_front("//"))
      continue;
    line = line.ltrim();
    if (line.consume_front("PIPELINE:")) {
      found = line.trim();
    } else if (line.consume_front("RUN:")) {
      bool goesOn = line.consume_back("\\");
      command += line;
      if (!goesOn)
        found = fromCommand(std::exchange(command, ""));
    }
  }
  return found;
}

} // namespace assay
