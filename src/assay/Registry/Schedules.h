// What random transform scripts are made of. Dialect folders fill the table.

#ifndef ASSAY_REGISTRY_SCHEDULES_H
#define ASSAY_REGISTRY_SCHEDULES_H

#include "assay/Generator/Choices.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace assay {

/// Writes one step of a script: a few transform ops that find their payload
/// from the root, and so need nothing of the steps before them.
class StepWriter {
public:
  static constexpr llvm::StringLiteral root = "%root";
  static constexpr llvm::StringLiteral anyOp = "!transform.any_op";

  /// `number` is the step's place in its script.
  StepWriter(mlir::Operation *payload, unsigned number, Choices &choices)
      : choices(choices), payload(payload), number(number) {}

  /// The type of a handle to ops of one name.
  static std::string typeOf(llvm::StringRef op);
  /// `[1, 2]`.
  static std::string list(llvm::ArrayRef<int64_t> numbers);

  /// A handle of `type` to `op` alone.
  std::string select(mlir::Operation *op, llvm::StringRef type = anyOp);
  /// Writes `transform.TEXT`, and gives the names of its `results`.
  std::vector<std::string> write(const llvm::Twine &text, unsigned results = 0);
  /// Writes `transform.NAME %handle REST`, with the types that most ops spell:
  /// `: (T) -> (any, ...)`, or without results `: T`.
  std::vector<std::string> apply(llvm::StringRef name, llvm::StringRef handle,
                                 const llvm::Twine &rest, unsigned results,
                                 llvm::StringRef type = anyOp);
  /// The same on `op`, which it selects.
  std::vector<std::string> apply(llvm::StringRef name, mlir::Operation *op,
                                 const llvm::Twine &rest, unsigned results,
                                 llvm::StringRef type = anyOp);
  /// `{a, b}`, with each of `flags` or not; empty if it draws none.
  std::string someOf(llvm::ArrayRef<llvm::StringRef> flags);
  /// 0 to `size` - 1, in any order.
  llvm::SmallVector<int64_t> permutation(size_t size);

  const std::string &text() const { return lines; }

  Choices &choices;

private:
  mlir::Operation *payload;
  unsigned number, values = 0;
  std::string lines;
};

/// One kind of step.
struct ScheduleStep {
  std::function<bool(mlir::Operation *)> applies;
  std::function<void(mlir::Operation *, StepWriter &)> write;
  unsigned weight;
};

/// A transform op that is about to be applied.
struct Application {
  mlir::Operation *step;
  /// A payload op of its first operand, and one of its second if it has that.
  mlir::Operation *target, *second;
};

class Schedules {
public:
  /// Whether a transform op is meant to keep the meaning of its target. Many
  /// leave that to their user, as with the value that pads a reduction.
  using Condition = bool (*)(const Application &);
  static bool never(const Application &) { return false; }

  void add(ScheduleStep step) { allSteps.push_back(std::move(step)); }
  /// Adds a step `transform.NAME %op` with `results` and nothing to draw.
  void addPlain(std::function<bool(mlir::Operation *)> applies,
                llvm::StringRef name, unsigned results, unsigned weight);
  /// Adds a step that applies `transform.apply_patterns.SET` to a function that
  /// has one of `ops`: names or their beginnings, with spaces between. One of
  /// `options` follows the set's name.
  void addPatterns(llvm::StringRef set, llvm::StringRef ops,
                   std::vector<std::string> options = {""});
  llvm::ArrayRef<ScheduleStep> steps() const { return allSteps; }

  /// `names` are without `transform.`. An op that has no condition always is
  /// meant to keep the meaning.
  void addCondition(llvm::ArrayRef<llvm::StringRef> names, Condition condition);
  Condition conditionOf(mlir::Operation *step) const;

private:
  std::vector<ScheduleStep> allSteps;
  llvm::StringMap<Condition> conditions;
};

} // namespace assay

#endif // ASSAY_REGISTRY_SCHEDULES_H
