#include "assay/Execute/Model/Capture.h"

#include "assay/Check/Symbols.h"
#include "assay/Execute/Model/Spread.h"
#include "assay/Support/Walk.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir;

namespace assay {

using Seen = Capture::Seen;

/// Of one size and element type. A pass may reshape.
static bool isComparable(const Array &one, const Array &other) {
  return one.scalar == other.scalar && one.bytes.size() == other.bytes.size();
}

static double largestFiniteDistance(const Array &one, const Array &other) {
  double largest = 0;
  for (size_t position = 0, size = one.size(); position < size; ++position)
    if (double distance = distanceBetween(one, other, position);
        std::isfinite(distance))
      largest = std::max(largest, distance);
  return largest;
}

Capture Capture::of(NativeEntry &entry, ModuleOp module, bool measuresNoise) {
  SymbolTableCollection symbols;
  Operation *actual = findCounterpart(
      entry.function, topModuleOf(entry.function), module, symbols);
  std::vector<Probe> probes;
  if (actual)
    probes = findProbes(actual->getParentOfType<ModuleOp>());
  if (probes.empty())
    return {};
  auto compiled =
      entry.compiler.compile(entry.function, module, {measuresNoise, probes});
  if (llvm::errorToBool(compiled.takeError()))
    return {};
  auto runWith = [&](uint64_t roundingSeed) {
    NativeSetup setup = entry.setupOfOthers();
    setup.roundingSeed = roundingSeed;
    return (*compiled)->run(entry.lastInputs(), setup).probes;
  };
  Capture capture;
  for (auto &[position, array] : runWith(0x9E3779B97F4A7C15))
    capture.seen.push_back({probes[position], std::move(array)});
  if (!measuresNoise)
    return capture;
  for (auto [seen, again] :
       llvm::zip(capture.seen, runWith(0xBF58476D1CE4E5B9)))
    if (isComparable(seen.array, again.second))
      seen.noise = largestFiniteDistance(seen.array, again.second);
  return capture;
}

static bool differsAt(const Seen &before, const Seen &after, size_t position) {
  // The largest move of many elements is about four times the usual one.
  constexpr double noises = 4;
  return distanceBetween(before.array, after.array, position) >
         noises * before.noise;
}

static bool matches(const Seen &before, const Seen &after) {
  return isComparable(before.array, after.array) &&
         llvm::none_of(llvm::seq(before.array.size()), [&](size_t position) {
           return differsAt(before, after, position);
         });
}

/// Such an array, a single scalar too, may well match by chance.
static bool isUniform(const Array &array) {
  StringRef bytes = array.bytes;
  return bytes.empty() ||
         bytes.drop_front(array.stride) == bytes.drop_back(array.stride);
}

/// Whether `op` writes `buffer` and reads none of it.
static bool overwrites(Operation *op, Value buffer) {
  auto readsIt = [&](Operation *inner) {
    return llvm::any_of(inner->getOperands(), [&](Value operand) {
      return rootOf(operand) == buffer &&
             (isa<CallOpInterface>(inner) ||
              hasEffect<MemoryEffects::Read>(inner, operand));
    });
  };
  return !findOp(op, readsIt);
}

/// The arrays of a run that the other run lacks, as it does all that is
/// computed from them. One that was only fused away leads to some that it has.
static SmallVector<const Seen *>
findLost(const Capture &capture, function_ref<bool(const Seen &)> isMatched) {
  DenseSet<Value> confirmed;
  SmallVector<const Seen *> lost;
  for (const Seen &seen : llvm::reverse(capture.seen)) {
    if (!seen.op)
      continue;
    bool hasMatch = isMatched(seen);
    if (!confirmed.contains(seen.value) &&
        (!hasMatch || isUniform(seen.array))) {
      if (!hasMatch)
        lost.push_back(&seen);
      continue;
    }
    for (Value input : inputsOf(seen.op))
      confirmed.insert(rootOf(input));
    // What a reused buffer held before is no part of this.
    if (overwrites(seen.op, seen.value))
      confirmed.erase(seen.value);
  }
  std::ranges::reverse(lost);
  return lost;
}

/// Whether `after` has the location of `before` among its own.
static bool isFrom(const Seen &after, const Seen &before) {
  Location origin = before.op->getLoc();
  auto stopAtOrigin = [&](Location part) {
    return part == origin ? WalkResult::interrupt() : WalkResult::advance();
  };
  return !isa<UnknownLoc>(origin) &&
         after.op->getLoc()->walk(stopAtOrigin).wasInterrupted();
}

/// The mean distance of a sample of the elements, relative to their sizes.
static double dissimilarityOf(const Array &one, const Array &other) {
  constexpr size_t samples = 1021;
  double sum = 0;
  for (size_t position = 0; position < one.size();
       position += one.size() / samples + 1)
    if (double distance = distanceBetween(one, other, position); distance > 0)
      sum += std::fmin(distance / (std::abs(one.number(position)) +
                                   std::abs(other.number(position))),
                       1);
  return sum;
}

static Divergence describe(const Seen &before, const Seen &after) {
  size_t count =
      llvm::count_if(llvm::seq(before.array.size()), [&](size_t position) {
        return differsAt(before, after, position);
      });
  std::string place = formatLocation(before.op->getLoc());
  return {before.op,
          llvm::formatv("the runs first diverge at {0}{1}{2}: {3} of {4} "
                        "elements differ, by up to {5:e1}\n",
                        before.op->getName(), place.empty() ? "" : ", ", place,
                        count, before.array.size(),
                        largestFiniteDistance(before.array, after.array))};
}

/// An op that a pass has erased leaves no array of its own to be wrong, so the
/// difference shows only in the next. Adds the lost op that leads to it.
static Divergence traceBack(Divergence found, ArrayRef<const Seen *> lost,
                            const Capture &after) {
  SmallVector<Value> inputs = llvm::map_to_vector(inputsOf(found.op), rootOf);
  for (const Seen *earlier : lost.take_while(
           [&](const Seen *seen) { return seen->op != found.op; })) {
    bool isGone = llvm::none_of(after.seen, [&](const Seen &seen) {
      return seen.op && isFrom(seen, *earlier);
    });
    if (isGone && llvm::is_contained(inputs, earlier->value)) {
      found.description += llvm::formatv(
          "the result of {0}, {1}, which that op uses, is no longer computed\n",
          earlier->op->getName(), formatLocation(earlier->op->getLoc()));
      break;
    }
  }
  return found;
}

std::optional<Divergence> findDivergence(const Capture &before,
                                         const Capture &after) {
  SmallVector<const Seen *> old = findLost(before, [&](const Seen &ours) {
    return llvm::any_of(
        after.seen, [&](const Seen &theirs) { return matches(ours, theirs); });
  });
  SmallVector<const Seen *> now = findLost(after, [&](const Seen &ours) {
    return llvm::any_of(
        before.seen, [&](const Seen &theirs) { return matches(theirs, ours); });
  });
  for (bool needsLocation : {true, false})
    for (const Seen *wrong : now) {
      auto candidates = llvm::filter_to_vector(old, [&](const Seen *right) {
        return isComparable(right->array, wrong->array) &&
               (!needsLocation || isFrom(*wrong, *right));
      });
      auto isNearer = [&](const Seen *one, const Seen *other) {
        return dissimilarityOf(one->array, wrong->array) <
               dissimilarityOf(other->array, wrong->array);
      };
      if (!candidates.empty())
        return traceBack(
            describe(**llvm::min_element(candidates, isNearer), *wrong), old,
            after);
    }
  return std::nullopt;
}

} // namespace assay
