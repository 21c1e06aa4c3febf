#include "assay/Check/Leaks.h"

#include "assay/Check/Leaves.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace assay {

/// Whether `buffer`, or a view of it, may leave its block or its function.
static bool mayEscape(Value buffer, const Facts &facts) {
  return llvm::any_of(buffer.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<ViewLikeOpInterface>(user))
      return llvm::any_of(user->getResults(),
                          [&](Value view) { return mayEscape(view, facts); });
    bool isStored =
        facts.hasRole(user, OpRole::Store) && use.getOperandNumber() == 0;
    return isStored || user->hasTrait<OpTrait::IsTerminator>() ||
           llvm::any_of(user->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
  });
}

namespace {
struct Census {
  Census(ModuleOp module, const Facts &facts) {
    module.walk([&](Operation *op) {
      tensors +=
          llvm::count_if(op->getResultTypes(), llvm::IsaPred<TensorType>);
      if (auto function = dyn_cast<FunctionOpInterface>(op)) {
        results +=
            llvm::count_if(leavesOf(function.getResultTypes()), isShaped);
        tensors += llvm::count_if(function.getArgumentTypes(),
                                  llvm::IsaPred<TensorType>);
        for (unsigned i = 0; i < function.getNumArguments(); ++i)
          outParameters += bool(function.getArgAttr(i, "bufferize.result"));
        loweredFunctions += isa<LLVM::LLVMFuncOp>(op);
      }
      if (facts.hasRole(op, OpRole::HeapAllocation)) {
        ++allocations;
        hasLocalBuffer = hasLocalBuffer || !mayEscape(op->getResult(0), facts);
      }
      frees += facts.hasRole(op, OpRole::Deallocation);
      conversions += facts.hasRole(op, OpRole::Bufferization);
    });
  }

  size_t tensors = 0, results = 0, conversions = 0, outParameters = 0,
         allocations = 0, frees = 0, loweredFunctions = 0;
  bool hasLocalBuffer = false;
};
} // namespace

bool owesDeallocation(ModuleOp before, ModuleOp after, const Facts &facts) {
  Census old(before, facts), now(after, facts);
  // A buffer that nothing frees or keeps leaks whenever it is made, so this
  // program awaits deallocation. Hoisting may make one that was never made.
  if (old.frees == 0 && old.hasLocalBuffer &&
      now.allocations == old.allocations)
    return false;
  // A wrapper may keep the result that an out-parameter has taken over.
  if (now.outParameters > old.outParameters && now.frees <= old.frees)
    return false;
  return now.tensors >= old.tensors && now.conversions <= old.conversions &&
         (now.results >= old.results ||
          now.loweredFunctions > old.loweredFunctions);
}

} // namespace assay
