#include "assay/Execute/Model/NativeTrial.h"

#include "assay/Support/Activity.h"
#include "assay/Support/Source.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay {

using Distance = Spread::Distance;

/// Enough for an output of which many elements differ, and the most.
static constexpr unsigned fewSamples = 3, mostSamples = 12;

NativeTrial::Shown::Shown(NativeRun run, MLIRContext *context)
    : arrays(std::move(run.outputs)) {
  std::vector<double> numbers;
  for (const char *next = run.printed.c_str(), *end = next + run.printed.size();
       next < end;) {
    char *rest = nullptr;
    bool startsWord =
        !llvm::isSpace(*next) && (text.empty() || !llvm::isAlpha(text.back()));
    double number = startsWord ? std::strtod(next, &rest) : 0;
    if (!rest || rest == next) {
      text += *next++;
      continue;
    }
    bool isAddress = next[0] == '0' && next[1] == 'x';
    // No float is printed with so many digits, and an integer must be exact.
    StringRef digits = StringRef(next, rest - next).ltrim('-');
    bool isLongInteger =
        digits.size() > 6 && llvm::all_of(digits, llvm::isDigit);
    if (!isAddress && !isLongInteger)
      numbers.push_back(number);
    text += isLongInteger ? StringRef(next, rest - next) : "#";
    next = rest;
  }
  Array &printed = arrays.emplace_back(Float64Type::get(context),
                                       Shape{std::ssize(numbers)});
  for (auto [position, number] : llvm::enumerate(numbers))
    printed.setNumber(position, number);
}

std::optional<size_t>
NativeTrial::Shown::findMisshapen(const Shown &other) const {
  for (auto [output, ours, theirs] : llvm::enumerate(arrays, other.arrays))
    if (ours.shape != theirs.shape)
      return output;
  return text == other.text ? std::nullopt : std::optional(arrays.size() - 1);
}

NativeTrial::NativeTrial(const NativeFunction &original,
                         std::function<const NativeFunction *()> perturbed,
                         Arrays inputs, const FloatOptions &floats,
                         MLIRContext *context)
    : inputs(std::move(inputs)), expected(original.run(this->inputs, {})),
      original(original), perturbed(std::move(perturbed)), floats(floats),
      context(context), shown(expected, context), labels(original.labels()) {
  labels.emplace_back("what is printed");
  // Floats are printed with six digits.
  constexpr double printedPrecision = 1e-5;
  for (const Array &array : shown.arrays) {
    FloatOptions tolerance = floats;
    if (&array == &shown.arrays.back() &&
        StringRef(expected.printed).contains('.'))
      tolerance.rtol += printedPrecision;
    spreads.emplace_back(array, tolerance);
  }
}

NativeSetup NativeTrial::setupOfOthers() const {
  // A right pass may leave loops that LLVM cannot vectorize, in a bad order.
  constexpr double slowdown = 200, leastSeconds = 10;
  return {.expected = &expected.outputs,
          .seconds = leastSeconds + slowdown * expected.seconds};
}

NativeTrial::Verdicts NativeTrial::compare(const Shown &actual) const {
  Verdicts verdicts;
  bool showsAnything = false;
  for (auto [output, spread, array] : llvm::enumerate(spreads, actual.arrays)) {
    Spread::Comparison comparison = spread.compare(array);
    if (comparison.distance > verdicts.worst.distance)
      std::tie(verdicts.worst, verdicts.output) = std::pair(comparison, output);
    // A buffer that was only read says nothing.
    const std::string &bytes = shown.arrays[output].bytes;
    bool isAnInput = output >= original.resultCount() &&
                     llvm::any_of(inputs, [&](const Array &input) {
                       return input.bytes == bytes;
                     });
    bool isOwn = !bytes.empty() && !isAnInput;
    showsAnything |= isOwn;
    verdicts.isTelling |= isOwn && comparison.isTelling;
  }
  verdicts.isTelling |= !showsAnything;
  return verdicts;
}

bool NativeTrial::measure(const NativeFunction *function,
                          const NativeSetup &setup,
                          void (Spread::*add)(const Array &)) {
  NativeRun run = function->run(inputs, setup);
  if (run.failure)
    return false;
  Shown other(std::move(run), context);
  if (shown.findMisshapen(other))
    return false;
  for (auto [spread, array] : llvm::zip(spreads, other.arrays))
    (spread.*add)(array);
  return true;
}

bool NativeTrial::measureUndefined() {
  announce(
      "the outputs differ; seeing whether the original reads unwritten memory");
  // As floats these are NaN and large, and as integers negative and positive.
  constexpr uint8_t fills[] = {0xFF, 0x4B};
  if (!isDefined)
    isDefined = llvm::all_of(fills, [&](uint8_t fill) {
      return measure(&original,
                     {.fill = fill, .seconds = setupOfOthers().seconds},
                     &Spread::addRefilled);
    });
  return *isDefined;
}

bool NativeTrial::measureRoundings(bool wantsBias) {
  if (floats.mode == FloatOptions::Mode::Exact || hasDiverged ||
      (wantsBias ? hasBias : samples == mostSamples))
    return false;
  announce("measuring how far rounding moves the original's outputs");
  const NativeFunction *function = perturbed();
  uint64_t seed = wantsBias ? 0 : (++samples * 0x9E3779B97F4A7C15 | 1);
  hasBias |= wantsBias;
  hasDiverged =
      !function ||
      !measure(function,
               {.roundingSeed = seed, .seconds = setupOfOthers().seconds},
               wantsBias ? &Spread::addBiased : &Spread::addPerturbed);
  return !hasDiverged;
}

static Outcome doubt(const Twine &reason) {
  return Outcome::inconclusive({Reason::Doubtful}, reason.str());
}

static Outcome originalIsUndefined() {
  return Outcome::inconclusive(
      {Reason::OriginalUndefined},
      "the original is at fault: it depends on unwritten memory");
}

static Outcome roundingDecides() {
  return Outcome::inconclusive({Reason::NoEvidence},
                               "rounding decides which way the original goes");
}

static std::string indexOf(size_t position, ArrayRef<int64_t> shape) {
  Shape index = rowMajorStrides(shape);
  for (auto [stride, size] : llvm::zip(index, shape))
    stride = static_cast<int64_t>(position) / stride % size;
  return formatIndices(index);
}

Outcome NativeTrial::describe(const Shown &actual,
                              const Verdicts &verdicts) const {
  const Spread::Comparison &worst = verdicts.worst;
  const Array &wanted = shown.arrays[verdicts.output],
              &got = actual.arrays[verdicts.output];
  Outcome finding = Outcome::finding(Kind::WrongResult, {Reason::Differs},
                                     labels[verdicts.output] + " differs");
  std::string index = indexOf(worst.first, wanted.shape),
              place = wanted.shape.empty() ? "" : " at " + index;
  finding.expected =
      formatScalar({wanted.bits(worst.first)}, wanted.scalar) + place;
  finding.actual = formatScalar({got.bits(worst.first)}, got.scalar) + place;
  finding.details =
      llvm::formatv("{0} of {1} elements differ, by up to {2:e1}; rounding "
                    "moves them by about {3:e1}\n",
                    worst.count, wanted.size(), worst.largestError,
                    spreads[verdicts.output].typicalMove());
  return finding;
}

Outcome NativeTrial::judgeValues(const Shown &actual) {
  Verdicts verdicts = compare(actual);
  if (verdicts.worst.distance != Distance::Near) {
    if (!measureUndefined())
      return originalIsUndefined();
    verdicts = compare(actual);
  }
  // The spread of a large output is known after a few runs.
  auto isSettled = [&] {
    size_t many = verdicts.worst.distance == Distance::Far ? 3 : 16;
    return verdicts.worst.count >= many && samples >= fewSamples;
  };
  while (verdicts.worst.distance != Distance::Near &&
         ((!isSettled() && measureRoundings(/*wantsBias=*/false)) ||
          measureRoundings(/*wantsBias=*/true)))
    verdicts = compare(actual);
  if (verdicts.worst.distance != Distance::Near && hasDiverged)
    return roundingDecides();
  if (verdicts.worst.distance == Distance::Far)
    return describe(actual, verdicts);
  if (verdicts.worst.distance == Distance::Between) {
    Outcome unsure =
        doubt("a difference between floats that is too large for rounding, "
              "and too small to be sure of");
    unsure.details = describe(actual, verdicts).details;
    return unsure;
  }
  if (!verdicts.isTelling)
    return Outcome::inconclusive(
        {Reason::NoEvidence},
        "no input gave anything to compare but NaN, infinities, "
        "unwritten memory or rounding noise");
  return {Verdict::Pass};
}

Outcome NativeTrial::judgeDivergence(Outcome finding) {
  if (!measureUndefined())
    return originalIsUndefined();
  while (samples < fewSamples && measureRoundings(/*wantsBias=*/false))
    ;
  return hasDiverged ? roundingDecides() : std::move(finding);
}

static Outcome describeFailure(const Outcome &failure) {
  Outcome finding =
      failure.kind == Kind::Hang
          ? Outcome::finding(Kind::Hang, {Reason::DoesNotEnd},
                             "the transformed program does not end")
          : Outcome::finding(
                Kind::UndefinedBehavior, {Reason::IsUndefined, "crash"},
                "the transformed program crashes: " + failure.reason);
  finding.expected = "a defined run";
  finding.actual = finding.reason;
  return finding;
}

Outcome NativeTrial::judge(const NativeFunction *transformed) {
  if (expected.failure)
    return Outcome::inconclusive({Reason::OriginalUndefined},
                                 expected.failure->kind == Kind::Hang
                                     ? "the original does not end"
                                     : "the original crashes: " +
                                           expected.failure->reason);
  if (!transformed)
    return {Verdict::Pass};
  announce("running the transformed module");
  NativeRun run = transformed->run(inputs, setupOfOthers());
  if (run.failure)
    return judgeDivergence(describeFailure(*run.failure));
  Shown actual(std::move(run), context);
  std::optional<size_t> misshapen = shown.findMisshapen(actual);
  if (!misshapen)
    return judgeValues(actual);
  Outcome finding = Outcome::finding(Kind::WrongResult, {Reason::Differs},
                                     labels[*misshapen] + " differs");
  bool isPrinted = *misshapen + 1 == labels.size();
  finding.expected = isPrinted ? abbreviate(shown.text, 200)
                               : shown.arrays[*misshapen].typeName();
  finding.actual = isPrinted ? abbreviate(actual.text, 200)
                             : actual.arrays[*misshapen].typeName();
  return judgeDivergence(finding);
}

} // namespace assay
