#include "assay/Execute/TestSubject.h"

#include "assay/Execute/Workspace.h"
#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace assay {

static Applied unreadable(llvm::Error error) {
  return {Outcome{Verdict::Unreadable, Kind::None,
                  llvm::toString(std::move(error))}};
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
  ScopedDiagnosticHandler handler(
      &workspace.context, [&](Diagnostic &diagnostic) {
        read.run.errors += abbreviate(diagnostic.str(), 400) + "\n";
      });
  if (failed(verify(*read.module)))
    read.run.status = PipelineRun::LeftInvalidIR;
  return read;
}

Applied PipelineSubject::apply(const Case &made, Workspace &workspace) const {
  auto parsed = workspace.pipeline(pipeline);
  if (!parsed)
    return unreadable(parsed.takeError());
  Applied applied{.module = made.module.get().clone()};
  applied.run = parsed->run(*applied.module,
                            [&](StringRef pass) { workspace.enterPass(pass); });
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
  return std::move(*read);
}

Applied PairSubject::apply(const Case &, Workspace &workspace) const {
  workspace.stage.enter(Stage::Reading);
  auto read = readOutput(after, workspace);
  return read ? std::move(*read) : unreadable(read.takeError());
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
          .reductionSeconds = 0.5,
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
