// Covers inputs path by path. A tracked run of both sides on one input yields
// terms that hold for all inputs which go the same way. The solver looks among
// those for one on which the sides differ, and then for one that goes another
// way. When there is neither, all are covered.

#include "assay/Prove/Agreement.h"
#include "assay/Prove/Attempt.h"
#include "assay/Prove/PathTracker.h"
#include "assay/Prove/Solver.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace mlir;

namespace assay {

namespace {
/// The values to which integers that steer are kept, both ends included.
struct Range {
  int64_t least, most;
};

class PathSearch {
public:
  PathSearch(Attempt &attempt, const TermTable &table);

  std::optional<std::string> run();

private:
  struct Input {
    Symbolic terms;
    size_t argument;
    bool isInteger;
  };

  /// Explores paths until no input for which `within` holds is left.
  bool coverAll(std::optional<Range> within);
  bool explore(const Data &concrete);
  /// Of the inputs that go the way of `original`, those that are shown to be
  /// refined. No term if the search has given up.
  Term compare(ArrayRef<Datum> symbolic, const Observation &expected,
               const Path &original);
  bool checkFreedoms(const Path &original, const Path &transformed);
  void findSteeringInputs(const Path &path);

  /// Gives up if the solver does.
  Solver::Answer solve(Term condition);
  /// The inputs that the solver has found.
  Data solution() const;
  bool needsRange(const Input &input) const;
  Term isWithin(Range range);
  std::string describe(Range range) const;

  Attempt &attempt;
  const TermTable &table;
  TermGraph graph;
  Solver solver;
  std::vector<Input> inputs;
  /// The inputs that no path has covered.
  Term uncovered;
  /// For each path, the id of the inputs that it covers.
  llvm::DenseSet<uint32_t> paths;
  /// The nodes that a branch, a bound or an address has depended on.
  llvm::DenseSet<uint32_t> steering;
};
} // namespace

PathSearch::PathSearch(Attempt &attempt, const TermTable &table)
    : attempt(attempt), table(table), solver(graph, attempt.effort),
      uncovered(graph.truth(true)) {
  Data model = attempt.model;
  attempt.forEachInput(model, [&](size_t argument, ScalarType type, Datum &) {
    Term bits = graph.variable(type.width);
    Term isPoison =
        attempt.allowsPoison ? graph.variable(1) : graph.truth(false);
    inputs.push_back({{bits, isPoison}, argument, !type.semantics});
  });
}

Solver::Answer PathSearch::solve(Term condition) {
  Solver::Answer answer = solver.solve(condition);
  if (answer == Solver::Unknown)
    attempt.giveUp("the solver gave up");
  return answer;
}

Data PathSearch::solution() const {
  Data found = attempt.model;
  auto next = inputs.begin();
  attempt.forEachInput(found, [&](size_t, ScalarType, Datum &value) {
    const Symbolic &terms = next++->terms;
    if (const APInt *bits = solver.valueOf(terms.bits))
      value = Datum::ofInteger(*bits);
    if (const APInt *isPoison = solver.valueOf(terms.isPoison);
        isPoison && isPoison->isOne())
      value.taint = Poison;
  });
  return found;
}

void PathSearch::findSteeringInputs(const Path &path) {
  std::vector<uint32_t> pending;
  for (auto [holds, steers] : path.conditions)
    if (steers)
      pending.push_back(holds.id());
  while (!pending.empty()) {
    uint32_t id = pending.back();
    pending.pop_back();
    if (id != 0 && steering.insert(id).second)
      llvm::append_range(pending, graph[id].operands);
  }
}

/// The terms round to nearest, which is one thing that an open op may do. That
/// is enough for the original. The transformed side may do the others too, so
/// the original must allow them for the very same term.
bool PathSearch::checkFreedoms(const Path &original, const Path &transformed) {
  bool isLooser = llvm::any_of(transformed.freedoms, [&](const auto &entry) {
    return entry.second.ofAny & ~original.freedoms.lookup(entry.first).ofAll;
  });
  return !(isLooser || transformed.fixesOpenValue) ||
         attempt.giveUp(
             "a rounding or a value is open, and not just as in the original");
}

Term PathSearch::compare(ArrayRef<Datum> symbolic, const Observation &expected,
                         const Path &original) {
  Path path;
  Observation actual = [&] {
    PathTracker tracker(table, graph, path);
    return attempt.runTransformed(symbolic, expected);
  }();
  if (!path.obstacle.empty())
    attempt.giveUp(path.obstacle);
  if (!path.obstacle.empty() || !attempt.checkTransformed(expected, actual))
    return {};
  findSteeringInputs(path);
  Term agrees = agreementOf(expected, actual, graph);
  if (agrees.isNull()) {
    attempt.giveUp(lostTerm);
    return {};
  }
  Solver::Answer differs =
      solve(original.inputs(graph) & path.inputs(graph) & ~agrees);
  if (differs == Solver::Sometimes)
    attempt.refute(solution());
  if (differs != Solver::Never || !checkFreedoms(original, path))
    return {};
  return path.inputs(graph);
}

bool PathSearch::explore(const Data &concrete) {
  if (!attempt.replay(concrete))
    return false;
  Data symbolic = concrete;
  auto next = inputs.begin();
  attempt.forEachInput(symbolic, [&](size_t, ScalarType, Datum &value) {
    value = withTerms(value, next++->terms);
  });
  Path path;
  Observation expected = [&] {
    PathTracker tracker(table, graph, path);
    return attempt.runOriginal(symbolic);
  }();
  if (!path.obstacle.empty())
    return attempt.giveUp(path.obstacle);
  if (!attempt.checkOriginal(expected))
    return false;
  findSteeringInputs(path);
  Term rest = Attempt::isExcused(expected) ? graph.truth(!path.endsUndefined)
                                           : compare(symbolic, expected, path);
  if (rest.isNull())
    return false;
  Term covered = path.inputsIfDefined(rest);
  uncovered = uncovered & ~covered;
  return paths.insert(covered.id()).second ||
         attempt.giveUp("a path depends on a NaN's bits, or on a function that "
                        "the solver does not know");
}

bool PathSearch::needsRange(const Input &input) const {
  // Narrower integers have too few values to need a range, or to hold one.
  constexpr unsigned leastWidth = 5;
  Term bits = input.terms.bits;
  return input.isInteger && bits.width() >= leastWidth &&
         steering.contains(bits.id());
}

Term PathSearch::isWithin(Range range) {
  Term all = graph.truth(true);
  for (const Input &input : inputs)
    if (Term bits = input.terms.bits; needsRange(input))
      all = all & ~bits.slt(bits.like(range.least)) &
            ~bits.like(range.most).slt(bits);
  return all;
}

std::string PathSearch::describe(Range range) const {
  std::set<size_t> arguments;
  for (const Input &input : inputs)
    if (needsRange(input))
      arguments.insert(input.argument);
  if (arguments.empty())
    return "";
  return llvm::formatv("argument{0} {1:$[, ]} from {2} to {3}",
                       arguments.size() > 1 ? "s" : "",
                       llvm::make_range(arguments.begin(), arguments.end()),
                       range.least, range.most);
}

bool PathSearch::coverAll(std::optional<Range> within) {
  constexpr size_t mostPaths = 100;
  while (true) {
    Solver::Answer hasMore =
        solve(within ? uncovered & isWithin(*within) : uncovered);
    if (hasMore != Solver::Sometimes)
      return hasMore == Solver::Never;
    if (paths.size() == mostPaths)
      return attempt.giveUp("there are over " + Twine(mostPaths) + " paths");
    if (!explore(solution()))
      return false;
  }
}

std::optional<std::string> PathSearch::run() {
  if (!explore(attempt.model))
    return std::nullopt;
  // A loop bound or an index has a path for each value, so small ones go first.
  static constexpr Range ranges[] = {{0, 1}, {0, 3}, {-1, 8}};
  std::optional<std::string> bounds;
  for (Range range : ranges) {
    if (!coverAll(range))
      return bounds;
    bounds = describe(range);
    if (bounds->empty())
      return bounds;
  }
  return coverAll(std::nullopt) ? "" : bounds;
}

std::optional<std::string> searchPaths(Attempt &attempt,
                                       const TermTable &table) {
  return PathSearch(attempt, table).run();
}

} // namespace assay
