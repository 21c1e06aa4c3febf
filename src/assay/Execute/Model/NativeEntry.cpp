#include "assay/Execute/Model/NativeEntry.h"

#include "assay/Execute/Model/NativeTrial.h"
#include "assay/Execute/Model/Weights.h"
#include "assay/Support/Activity.h"
#include "assay/Support/Clock.h"

using namespace mlir;

namespace assay {

NativeEntry::NativeEntry(NativeCompiler &compiler, FunctionOpInterface function)
    : compiler(compiler), function(function) {}

NativeEntry::~NativeEntry() = default;

static Outcome unsupported(const Twine &side, llvm::Error error) {
  return Outcome::inconclusive(
      cannotCompile(), (side + ": " + llvm::toString(std::move(error))).str());
}

Outcome NativeEntry::tryInputs(Arrays inputs,
                               const NativeFunction *transformed) {
  auto getPerturbed = [this] {
    if (!perturbed)
      llvm::consumeError(compiler
                             .compile(function, topModuleOf(function),
                                      {.perturbsRoundings = true})
                             .moveInto(perturbed));
    return perturbed.get();
  };
  announce("running the original");
  trial = std::make_unique<NativeTrial>(
      *original, getPerturbed, std::move(inputs), compiler.options.floats,
      function->getContext());
  return trial->judge(transformed);
}

/// Whether no other input makes up for `outcome`.
static bool isFinal(const Outcome &outcome) {
  return outcome.isFinding() || outcome.why.code == Reason::Doubtful;
}

Outcome NativeEntry::tryDrawnInputs(const NativeFunction *transformed,
                                    std::optional<Outcome> sofar) {
  // A model has had its share after one run that was of use.
  constexpr double shareOfSeconds = 0.5;
  constexpr unsigned attemptsForUse = 3;
  const CheckOptions &options = compiler.options;
  if (bytesOfInputs(function) > options.memoryBytes)
    return Outcome::inconclusive(
        {Reason::OutOfMemory}, "its inputs are larger than --max-memory-bytes");
  double start = steadySeconds();
  auto wantsAnother = [&](unsigned attempt) {
    if (!sofar || sofar->verdict != Verdict::Pass)
      return attempt < attemptsForUse;
    return transformed && attempt < options.runs &&
           steadySeconds() - start < shareOfSeconds;
  };
  for (unsigned attempt = 0; wantsAnother(attempt); ++attempt) {
    std::optional<Arrays> inputs = drawArrays(function, options.seed, attempt);
    Outcome outcome = tryInputs(std::move(*inputs), transformed);
    if (isFinal(outcome) || lastInputs().empty())
      return outcome;
    if (!sofar || outcome.verdict == Verdict::Pass)
      sofar = outcome;
  }
  return *sofar;
}

Outcome NativeEntry::check(ModuleOp after, std::optional<Arrays> given,
                           bool drawsMore) {
  announce("compiling the original");
  if (auto error =
          compiler.compile(function, topModuleOf(function)).moveInto(original))
    return unsupported("the original", std::move(error));
  std::unique_ptr<NativeFunction> transformed;
  announce("compiling the transformed module");
  if (after)
    if (auto error = compiler.compile(function, after).moveInto(transformed))
      return unsupported("after the pipeline", std::move(error));
  std::optional<Outcome> first;
  if (given)
    first = tryInputs(std::move(*given), transformed.get());
  if (first && (isFinal(*first) || !drawsMore))
    return *first;
  return tryDrawnInputs(transformed.get(), first);
}

Outcome NativeEntry::recheck(ModuleOp after) {
  auto transformed = compiler.compile(function, after);
  if (!transformed)
    return unsupported("after the pipeline", transformed.takeError());
  return trial->judge(transformed->get());
}

const Arrays &NativeEntry::lastInputs() const { return trial->inputs; }

NativeSetup NativeEntry::setupOfOthers() const {
  return trial->setupOfOthers();
}

bool NativeEntry::ignoresInputs() const {
  if (!trial || trial->expected.failure || lastInputs().empty() ||
      bytesOfInputs(function) > compiler.options.memoryBytes)
    return false;
  announce("seeing whether the output depends on the input");
  NativeRun other =
      original->run(*drawArrays(function, ~compiler.options.seed, 0),
                    {.seconds = setupOfOthers().seconds});
  auto isSame = [](const Array &one, const Array &another) {
    return one.bytes == another.bytes;
  };
  // Buffers that are only read differ as the inputs do.
  size_t results = original->resultCount();
  return !other.failure && results > 0 &&
         llvm::equal(ArrayRef(other.outputs).take_front(results),
                     ArrayRef(trial->expected.outputs).take_front(results),
                     isSame);
}

} // namespace assay
