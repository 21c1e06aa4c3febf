#include "assay/Execute/TestSubject.h"

#include "assay/Execute/Folding.h"
#include "assay/Execute/Script.h"
#include "assay/Execute/Workspace.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "assay/Support/Validity.h"

using namespace mlir;

namespace assay {

static Applied unreadable(llvm::Error error) {
  return {Outcome{Verdict::Unreadable, Kind::None,
                  llvm::toString(std::move(error))}};
}

static void verifyOutput(Applied &applied) {
  ScopedDiagnosticHandler handler(
      applied.module->getContext(), [&](Diagnostic &diagnostic) {
        applied.run.errors += abbreviate(diagnostic.str(), 400) + "\n";
      });
  if (failed(verifyWithScopes(*applied.module)))
    applied.run.status = PipelineRun::LeftInvalidIR;
}

/// Parses a module that something else has transformed. If it parses but does
/// not verify, that is no error: the run then says so.
static llvm::Expected<Applied> readOutput(const Chunk &chunk,
                                          Workspace &workspace) {
  if (StringRef(chunk.text).trim().empty())
    return makeError("it is empty");
  Applied read;
  if (auto error = parseChunk(chunk, workspace.context,
                              workspace.environment.limits, /*verifies=*/false)
                       .moveInto(read.module))
    return error;
  verifyOutput(read);
  return read;
}

/// Generic form gives many an enum as a number, and revisions number them
/// differently. Says where that may have happened: an op has a number for one
/// of its attributes that no such op had before.
static std::string findRenumbering(ModuleOp before, ModuleOp after) {
  auto forEachNumber = [](ModuleOp module, auto visit) {
    module.walk([&](Operation *op) {
      for (StringAttr name : op->getName().getAttributeNames())
        if (auto number = op->getAttrOfType<IntegerAttr>(name);
            number && !op->hasTrait<OpTrait::ConstantLike>())
          visit(std::pair(op->getName(), name), number);
    });
  };
  DenseMap<std::pair<OperationName, StringAttr>, DenseSet<Attribute>> old;
  forEachNumber(before,
                [&](auto key, Attribute number) { old[key].insert(number); });
  std::string doubt;
  forEachNumber(after, [&](auto key, Attribute number) {
    if (old.contains(key) && !old[key].contains(number))
      doubt = ("the tool is on another LLVM revision, which may number the " +
               key.second.getValue() + " of " + key.first.getStringRef() +
               " differently; have it print custom form")
                  .str();
  });
  return doubt;
}

Applied PipelineSubject::apply(const Case &made, Workspace &workspace) const {
  auto parsed = workspace.pipeline(pipeline);
  if (!parsed)
    return unreadable(parsed.takeError());
  Applied applied{.module = made.module.get().clone()};
  // The passes that follow a script do not meet it.
  std::optional<ScriptsSetAside> aside;
  bool hasRunScript = false;
  applied.run = parsed->run(*applied.module, [&](StringRef pass) {
    hasRunScript |= pass == scriptPass;
    if (pass == scriptPass)
      aside.reset();
    else if (hasRunScript && !aside)
      aside.emplace(*applied.module, workspace.environment.tables->facts());
    workspace.enterPass(pass);
  });
  aside.reset();
  // A pass that damages the heap cannot reach this copy of its name.
  if (!applied.run.pass.empty())
    applied.run.pass = workspace.stage.pass;
  return applied;
}

Applied DrawnSubject::apply(const Case &made, Workspace &workspace) const {
  return PipelineSubject{made.pipeline}.apply(made, workspace);
}

Applied ToolSubject::apply(const Case &made, Workspace &workspace) const {
  ToolRun ran =
      workspace.tool.run(command, printIR(*made.module), workspace.passSeconds);
  if (ran.failure)
    return {ran.failure};
  auto read = readOutput({"<output>", ran.output}, workspace);
  if (!read)
    return {
        Outcome::inconclusive({Reason::UnreadableOutput},
                              "the tool's output cannot be read: " +
                                  firstLine(llvm::toString(read.takeError())))};
  // A tool that fails only when it verifies has made invalid IR.
  if (!ran.error.empty() && read->run.status != PipelineRun::LeftInvalidIR)
    return {Outcome{Verdict::Declined, Kind::None, ran.error}};
  bool isGeneric = StringRef(ran.output).contains("\"builtin.module\"(");
  if (isGeneric &&
      workspace.tool.isOfOtherRevision(command, workspace.passSeconds))
    read->doubt = findRenumbering(*made.module, *read->module);
  return std::move(*read);
}

Applied PairSubject::apply(const Case &, Workspace &workspace) const {
  workspace.stage.enter(Stage::Reading);
  auto read = readOutput(after, workspace);
  return read ? std::move(*read) : unreadable(read.takeError());
}

Applied FoldingSubject::apply(const Case &made, Workspace &workspace) const {
  workspace.enterPass("folding");
  Applied applied{.module = isConversion ? onceFoldedCopyOf(*made.module)
                                         : foldedCopyOf(*made.module)};
  verifyOutput(applied);
  return applied;
}

Applied applySubject(const TestSubject &subject, const Case &made,
                     Workspace &workspace) {
  return std::visit([&](const auto &one) { return one.apply(made, workspace); },
                    subject);
}

Subject storeSubject(const TestSubject &subject, const Case &made) {
  return std::visit([&](const auto &one) { return one.stored(made); }, subject);
}

TestSubject loadSubject(const Subject &stored) {
  if (stored.isTool())
    return ToolSubject{stored.command};
  if (stored.pipeline.empty())
    return DrawnSubject{};
  return PipelineSubject{stored.pipeline};
}

Pace paceOf(const Subject &subject) {
  if (subject.isTool())
    return {.batchSize = 48,
            .campaignSeconds = 10,
            .reductionSeconds = 2,
            .attempts = 400};
  return {.batchSize = 8,
          .campaignSeconds = 2,
          .reductionSeconds = 0.2,
          .attempts = 2500};
}

std::vector<Subject> simplificationsOf(const Subject &subject) {
  std::vector<Subject> simpler;
  std::vector<std::string> passes = splitPipeline(subject.pipeline);
  for (auto [position, element] : llvm::enumerate(passes))
    for (size_t i = PassText(element).options.size(); i-- > 0;) {
      PassText pass(element);
      pass.options.erase(pass.options.begin() + i);
      std::vector<std::string> fewer = passes;
      fewer[position] = pass.str();
      simpler.push_back({llvm::join(fewer, ",")});
    }
  return simpler;
}

} // namespace assay
