#include "assay/Driver/Driver.h"

#include "assay/Driver/Commands.h"
#include "assay/Registration/Registration.h"
#include "assay/Support/Config.h"
#include "assay/Support/Text.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {

static const Command *const commands[] = {
#define ASSAY_COMMAND(name) &name##Command,
#include "assay/Driver/Commands.def"
};

static void printCommand(raw_ostream &stream, const Command &command) {
  stream << formatv("  {0,-8} {1}\n", command.name, firstLine(command.summary));
}

static void printOverview(raw_ostream &stream) {
  stream << "Assay finds the smallest program that an MLIR pipeline gets "
            "wrong.\n\n"
            "Usage: assay COMMAND [OPTIONS]\n";
#define ASSAY_JOB(title) stream << "\n" << (title) << ":\n";
#define ASSAY_COMMAND(name) printCommand(stream, name##Command);
#include "assay/Driver/Commands.def"
  stream << R"(
Examples:
  assay fuzz --pipeline 'affine-loop-tile{tile-size=2}' --stop-at-first
  assay check test/ --pipeline canonicalize
  assay reduce big.mlir --pipeline remove-dead-values
  assay COMMAND --help

Exit status: 0 nothing wrong, 1 a finding, 2 bad usage or unreadable input,
3 too little could be judged.
)";
}

/// The table that the manual has.
static void printMarkdown(raw_ostream &stream) {
  stream << "| Command | Does |\n|---|---|\n";
  for (const Command *command : commands) {
    std::string usage = formatv("{0} {1}", command->name, command->usage);
    stream << "| `" << join(split(StringRef(usage).trim(), '|'), "\\|")
           << "` | " << firstLine(command->summary) << " |\n";
  }
}

int runAssay(int argc, char **argv, Registry &registry) {
  StringRef name = argc > 1 ? argv[1] : "";
  if (name == "--version") {
    outs() << "Assay " << version << ", on MLIR " LLVM_VERSION_STRING "\n";
    return Clean;
  }
  if (name == "--help" || name == "-h" || name == "help") {
    bool wantsTable = argc > 2 && StringRef(argv[2]) == "--markdown";
    wantsTable ? printMarkdown(outs()) : printOverview(outs());
    return Clean;
  }
  for (const Command *command : commands) {
    if (name != command->name)
      continue;
    registerPasses();
    Invocation invocation(*command, ArrayRef(argv, argc), registry);
    int status = command->run(invocation);
    // Progress that could not be shown changes no result.
    errs().clear_error();
    outs().flush();
    if (!outs().has_error())
      return status;
    // Left to LLVM, this would exit with 1, which means a finding.
    std::string cause = outs().error().message();
    outs().clear_error();
    return invocation.fail("standard output cannot be written: " + cause);
  }
  if (!name.empty())
    errs() << "assay: error: unknown command '" << abbreviate(name, 80)
           << "'\n\n";
  printOverview(errs());
  return BadUsage;
}

} // namespace assay
