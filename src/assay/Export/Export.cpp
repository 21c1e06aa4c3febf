#include "assay/Export/Export.h"

#include "assay/Execute/Run.h"
#include "assay/Execute/Script.h"
#include "assay/Execute/Shell.h"
#include "assay/Export/Close.h"
#include "assay/Interpreter/Machine.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Config.h"
#include "assay/Support/Diff.h"
#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "assay/Support/Walk.h"
#include "llvm/ADT/StringExtras.h"

#include <sys/wait.h>

using namespace mlir;

namespace assay {

/// Far more than a tool takes on a reduced module.
static constexpr int patienceSeconds = 10;

/// What the interpreter prints for a closed module.
static llvm::Expected<std::string>
expectedOutput(ModuleOp module, const Environment &environment) {
  const CheckOptions &options = environment.options;
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  RunOptions limits{.fuel = options.fuel, .memoryBytes = options.memoryBytes};
  if (auto error =
          runFunction(*environment.tables, module, limits, stream).takeError())
    return error;

  // Only a run that does not print keeps track of which numbers are poison.
  Program program(environment.tables->semantics());
  Machine machine(program, {options.fuel, options.memoryBytes});
  Data results;
  if (!machine.call(module.lookupSymbol<FunctionOpInterface>("main"), {},
                    results))
    return makeError(machine.fault->message);
  SmallVector<StringRef> lines = linesOf(printed);
  size_t line = 0;
  for (const Trace::Event &event : machine.trace.events()) {
    line += llvm::count(event.text, '\n');
    if (event.number.isPoison() && line < lines.size())
      lines[line] = openLine;
  }
  return llvm::join(lines, "\n") + "\n";
}

static bool agrees(StringRef expected, const ShellRun &ran) {
  return ran.status == 0 && llvm::equal(linesOf(expected), linesOf(ran.output),
                                        [](StringRef wanted, StringRef got) {
                                          return wanted == openLine ||
                                                 wanted == got;
                                        });
}

/// Runs commands as a pipe would, as far as the first that fails.
static ShellRun runPipe(ArrayRef<std::string> commands, StringRef input) {
  ShellRun ran;
  ran.output = input;
  for (const std::string &command : commands) {
    ran =
        runShell("PATH=" + shellQuote(mlirToolsDir) + ":\"$PATH\"; " + command,
                 ran.output, 2 * patienceSeconds);
    if (ran.status != 0)
      break;
  }
  return ran;
}

static std::string describe(const ShellRun &ran) {
  if (ran.status == 0)
    return ran.output;
  constexpr size_t mostErrorBytes = 2000;
  return ran.output + abbreviate(ran.errors, mostErrorBytes) + "\n(" +
         (WIFSIGNALED(ran.status)
              ? "signal " + std::to_string(WTERMSIG(ran.status))
              : "exit status " + std::to_string(WEXITSTATUS(ran.status))) +
         ")";
}

namespace {
/// The steps from a failure to a reproducer. Their errors are obstacles.
class Exporter {
public:
  Exporter(const Failure &failure, const Environment &environment,
           std::string tool)
      : failure(failure), environment(environment), tool(std::move(tool)),
        sandbox(environment), context(environment.makeContext()) {}

  llvm::Expected<std::optional<Reproducer>> run();

private:
  llvm::Expected<OwningOpRef<ModuleOp>> parse(const std::string &text) {
    return parseChunk({"<module>", text}, *context, environment.limits);
  }
  /// Keeps a command that hangs from hanging its user too.
  std::string limited(const std::string &command) const {
    return made.outcome.kind == Kind::Hang
               ? "timeout " + std::to_string(patienceSeconds) + " " + command
               : command;
  }
  llvm::Expected<std::string> stockCommand(StringRef pipeline);
  llvm::Expected<OwningOpRef<ModuleOp>> lowered(const std::string &text);
  llvm::Expected<std::string> close();
  llvm::Error planRun(const std::string &after);
  llvm::Error showInProgram();
  llvm::Error show();

  const Failure &failure;
  const Environment &environment;
  std::string tool;
  Sandbox sandbox;
  std::unique_ptr<MLIRContext> context;
  Reproducer made;
};
} // namespace

llvm::Expected<std::string> Exporter::stockCommand(StringRef pipeline) {
  auto parsed = Pipeline::parse(pipeline, *context);
  if (!parsed)
    return parsed.takeError();
  return tool + " --pass-pipeline=" + shellQuote(parsed->stockText());
}

/// The module as the interpreter sees it: after `--lower-with`, if any.
llvm::Expected<OwningOpRef<ModuleOp>>
Exporter::lowered(const std::string &text) {
  if (environment.options.lowerWith.empty())
    return parse(text);
  Result result = sandbox.run(
      {textSource(text),
       TransformTask{PipelineSubject{environment.options.lowerWith}}});
  if (result.after.empty())
    return makeError("--lower-with fails: " + result.outcome.reason);
  return parse(result.after);
}

/// Closes the module, with as few answers of external functions as keep the
/// failure. Gives what the subject makes of it.
llvm::Expected<std::string> Exporter::close() {
  for (unsigned answers : {1, 2, 4, 16, 64}) {
    auto module = parse(made.module);
    if (!module)
      return module.takeError();
    if (auto error = closeModule(environment.tables->semantics(), **module,
                                 made.outcome, answers))
      return error;
    std::string closed = printIR(**module);
    Result result =
        sandbox.run(recheck({closed, failure.subject}, /*wantsAfter=*/true));
    if (result.after.empty())
      break;
    auto before = parse(closed);
    if (!before)
      return before.takeError();
    // Only `main` counts: the old entry point is public too, and still fails.
    for (auto function : (*before)->getOps<FunctionOpInterface>())
      if (function.getName() != "main")
        function.setPrivate();
    Request pair{textSource(printIR(**before)),
                 CheckTask{PairSubject{{.text = result.after}}}};
    if (!sandbox.run(pair).outcome.isFinding())
      continue;
    made.module = closed;
    return result.after;
  }
  return makeError("the fault goes away once a main calls the function");
}

/// Sets the expected output, and the commands that run either side.
llvm::Error Exporter::planRun(const std::string &after) {
  auto original = lowered(made.module);
  if (!original)
    return original.takeError();
  if (auto error =
          expectedOutput(**original, environment).moveInto(made.expected))
    return error;

  auto transformed = lowered(after);
  if (!transformed)
    return transformed.takeError();
  (*original)->push_back(transformed->release());
  std::vector<std::string> steps;
  if (!environment.options.lowerWith.empty())
    steps = splitPipeline(environment.options.lowerWith);
  steps.push_back(environment.tables->facts().loweringOf(**original));
  if (auto error = stockCommand(llvm::join(steps, ",")).moveInto(made.lower))
    return error;
  // As in upstream's own tests, since a script cannot be compiled.
  if (findScriptEntry(**original))
    made.lower =
        tool + " --test-transform-dialect-erase-schedule | " + made.lower;
  std::string folder = mlirLibraryDir;
  made.run =
      limited("mlir-runner -e main --entry-point-result=void --shared-libs=" +
              shellQuote(folder + "/libmlir_runner_utils.so," + folder +
                         "/libmlir_c_runner_utils.so"));
  return llvm::Error::success();
}

llvm::Error Exporter::showInProgram() {
  auto after = close();
  if (!after)
    return after.takeError();
  if (auto error = planRun(*after))
    return error;
  // A pass that the lowering needs is at fault on both sides.
  StringRef pass = made.outcome.pass;
  ShellRun original = runPipe({made.lower, made.run}, made.module);
  if (!agrees(made.expected, original) &&
      (pass.empty() || !StringRef(made.lower).contains(pass) ||
       original.output.empty()))
    return makeError("they do not run even the original as expected:\n" +
                     describe(original));
  ShellRun ran = runPipe({made.transform}, made.module);
  if (ran.status == 0) {
    ran = runPipe({made.lower}, ran.output);
    // Such a test would fail for a reason of its own, even after the fix.
    if (ran.status != 0)
      return makeError("they cannot compile the transformed program:\n" +
                       describe(ran));
    ran = runPipe({made.run}, ran.output);
  }
  made.actual = describe(ran);
  if (agrees(made.expected, ran))
    return makeError("compiled, the transformed program happens to print what "
                     "is expected");
  return llvm::Error::success();
}

llvm::Error Exporter::show() {
  Kind kind = made.outcome.kind;
  if (kind == Kind::Leak || kind == Kind::Invariant)
    return makeError(kind == Kind::Leak ? "they do not look for leaks"
                                        : "they do not check this invariant");
  std::string empty = runsScript(failure.subject) ? scriptOf("") : "module {}";
  if (ShellRun ran = runPipe({made.transform}, empty); ran.status != 0)
    return makeError("they cannot run the pipeline; give a tool that can to "
                     "--mlir-opt:\n" +
                     describe(ran));
  if (!failure.subject.isTool())
    if (ShellRun ran = runPipe({tool}, made.module); ran.status != 0)
      return makeError("they cannot read the module:\n" + describe(ran));
  if (!made.outcome.entry.empty())
    return showInProgram();

  made.transform = limited(made.transform);
  ShellRun ran = runPipe({made.transform}, made.module);
  made.expected = "valid IR";
  made.actual = describe(ran);
  return ran.status == 0 ? makeError("the tool reports no failure")
                         : llvm::Error::success();
}

static bool hasUnknownDialect(ModuleOp module) {
  return findOp(module, [](Operation *op) { return !op->getDialect(); });
}

llvm::Expected<std::optional<Reproducer>> Exporter::run() {
  auto module = parse(failure.text);
  if (!module)
    return module.takeError();
  made.module = printIR(**module);
  if (hasUnknownDialect(**module))
    tool += " --allow-unregistered-dialect";
  if (failure.subject.isTool())
    made.transform = "sh -c " + shellQuote(failure.subject.command);
  else if (auto error =
               stockCommand(failure.subject.pipeline).moveInto(made.transform))
    return error;

  Result result = sandbox.run(recheck(failure, /*wantsAfter=*/true));
  if (result.outcome.verdict == Verdict::Unreadable)
    return makeError(result.outcome.reason);
  if (!result.outcome.isFinding())
    return std::nullopt;
  made.outcome = result.outcome;
  if (auto steps = passNamesOf(failure.subject.pipeline);
      made.outcome.pass.empty() && steps.size() == 1)
    made.outcome.pass = steps[0];
  if (!result.after.empty())
    made.diff = diffLines(made.module, result.after);
  if (auto error = show())
    made.obstacle = llvm::toString(std::move(error));
  return made;
}

llvm::Expected<std::optional<Reproducer>>
makeReproducer(const Failure &failure, const Environment &environment,
               const std::string &tool) {
  return Exporter(failure, environment, tool).run();
}

} // namespace assay
