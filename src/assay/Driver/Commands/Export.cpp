#include "assay/Export/Export.h"
#include "assay/Campaign/Finding.h"
#include "assay/Driver/Commands.h"
#include "assay/Support/Files.h"

using namespace llvm;

namespace assay {

/// The failure in the file, with the subject that the command line gives it.
static Expected<Failure> readFailure(Invocation &call) {
  auto stored = readCase(call.paths[0], call.environment);
  if (!stored)
    return stored.takeError();
  call.environment = stored->adjust(call.environment);
  Failure &failure = stored->finding;
  if (!call.subject.name().empty())
    failure.subject = call.subject;
  else if (failure.subject.isTool())
    return makeError("this was found with a tool, and a command in a file is "
                     "never run; give it to --opt");
  if (failure.subject.name().empty())
    return makeError("the file names no pipeline; give --pipeline or --opt");
  return failure;
}

static int exportFinding(Invocation &call) {
  std::string format = "markdown", out, tool = "mlir-opt";
  call.flag("format", "markdown|lit", "A bug report, or a test (markdown)",
            format);
  call.flag("out", "FILE", "Where it goes (standard output)", out);
  call.flag("mlir-opt", "COMMAND",
            "What the commands say for mlir-opt, if it lacks your passes",
            tool);
  call.checksIR();
  if (auto status = call.parse(1, 1))
    return *status;
  if (format != "markdown" && format != "lit")
    return call.fail("--format takes markdown or lit");
  auto failure = readFailure(call);
  if (!failure)
    return call.fail(failure.takeError());
  std::optional<Reproducer> made;
  if (auto error =
          makeReproducer(*failure, call.environment, tool).moveInto(made))
    return call.fail(std::move(error));
  if (!made) {
    errs() << "assay: there is nothing to export, because nothing fails\n";
    return NothingCompared;
  }
  bool isShown = made->obstacle.empty();
  if (!isShown)
    errs() << "assay: stock tools do not show this fault: " << made->obstacle
           << "\n";
  if (!isShown && format == "lit")
    return NothingCompared;

  Expected<std::string> text =
      format == "lit" ? toLitTest(*made) : toMarkdown(*made);
  if (!text)
    return call.fail(text.takeError());
  if (out.empty())
    outs() << *text;
  else if (auto error = writeFileAtomically(out, *text))
    return call.fail(std::move(error));
  return isShown ? Clean : NothingCompared;
}

const Command exportCommand = {
    "export", "FINDING [--format markdown|lit] [--out FILE]",
    R"(Writes a finding as a bug report or a lit test for stock tools.
It tries them on it, and exits 3 if they do not show the fault.)",
    R"(assay export finding.mlir --out report.md
assay export finding.mlir --format lit --out test/tile-order.mlir
assay export finding.mlir --opt 'my-opt --my-pass')",
    exportFinding};

} // namespace assay
