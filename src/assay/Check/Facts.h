// What is known of particular ops and passes, beyond what MLIR's interfaces
// say. The layers that work for any dialect ask here, and name none.

#ifndef ASSAY_CHECK_FACTS_H
#define ASSAY_CHECK_FACTS_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

#include <functional>
#include <string>
#include <vector>

namespace assay {

enum class OpRole {
  /// It carries values to a result in almost any program, so that it is in a
  /// reduced failure says nothing of the cause.
  Plumbing,
  /// What it does changes where its operands cross, so inputs are also drawn
  /// at and beside the constants among them.
  Comparison,
  /// It makes a buffer that has to be freed.
  HeapAllocation,
  Deallocation,
  /// It puts its first operand in memory.
  Store,
  /// It stands between tensors and buffers, and may yet become an allocation.
  Bufferization,
  /// The order in which it runs its body is open, and so that of calls in it.
  Unordered,
  /// It takes for granted that nothing else touches its buffers, so a function
  /// that has it is not called with arguments that alias.
  AssumesNoAliasing,
  /// A function that describes a transformation, and is no part of the program.
  Script,
  /// It adds or subtracts, so a constant operand is an offset and no scale.
  Sum,
};

enum class PassTrait {
  /// It promises to free every buffer, so any leak after it is its fault.
  FreesBuffers,
  /// It takes longer to set up than to run, and keeps no pointer into a module,
  /// so one instance serves many cases.
  Reusable,
};

class Facts {
public:
  template <typename... Ops>
  void addRole(OpRole role) {
    (addRole(Ops::getOperationName(), role), ...);
  }
  void addRole(llvm::StringRef op, OpRole role);
  bool hasRole(mlir::Operation *op, OpRole role) const;

  void addTrait(llvm::StringRef pass, PassTrait trait);
  bool hasTrait(llvm::StringRef pass, PassTrait trait) const;

  /// Keeps a search from drawing a value for `option`, because not every value
  /// keeps a program's meaning. An empty `pass` stands for all.
  void addFixedOption(llvm::StringRef pass, llvm::StringRef option);
  bool isFixedOption(llvm::StringRef pass, llvm::StringRef option) const;

  /// Adds trusted `passes` to the way down to the `llvm` dialect, for modules
  /// in which some op `needs` them. They run before all that were added
  /// earlier, as a new dialect lowers to older ones.
  void addLowering(llvm::StringRef passes,
                   std::function<bool(mlir::Operation *)> needs);
  /// The pipeline that takes `module` to the `llvm` dialect.
  std::string loweringOf(mlir::ModuleOp module) const;

private:
  struct LoweringStep {
    std::string passes;
    std::function<bool(mlir::Operation *)> isNeededBy;
  };

  /// One bit for each role or trait.
  llvm::StringMap<unsigned> roles, traits;
  std::vector<LoweringStep> lowering;
  std::vector<std::pair<std::string, std::string>> fixedOptions;
};

} // namespace assay

#endif // ASSAY_CHECK_FACTS_H
