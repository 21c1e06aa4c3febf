#include "assay/Check/Leaks.h"

#include "assay/Check/Leaves.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace assay {

/// Whether `buffer`, or a view of it, may leave its block or its function.
static bool mayEscape(Value buffer) {
  return llvm::any_of(buffer.getUses(), [](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<ViewLikeOpInterface>(user))
      return llvm::any_of(user->getResults(), mayEscape);
    bool isStored = user->getName().stripDialect() == "store" &&
                    use.getOperandNumber() == 0;
    return isStored || user->hasTrait<OpTrait::IsTerminator>() ||
           llvm::any_of(user->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
  });
}

namespace {
struct Census {
  explicit Census(ModuleOp module) {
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
        isLowered |= isa<LLVM::LLVMFuncOp>(op);
      }
      StringRef name = op->getName().getStringRef();
      if (name == "memref.alloc") {
        ++allocations;
        hasLocalBuffer = hasLocalBuffer || !mayEscape(op->getResult(0));
      }
      frees += name.ends_with(".dealloc");
      conversions +=
          name.starts_with("bufferization.") && !name.contains("dealloc");
    });
  }

  size_t tensors = 0, results = 0, conversions = 0, outParameters = 0,
         allocations = 0, frees = 0;
  bool isLowered = false, hasLocalBuffer = false;
};
} // namespace

bool owesDeallocation(ModuleOp before, ModuleOp after) {
  Census old(before), now(after);
  // A buffer that nothing frees or keeps leaks whenever it is made, so this
  // program awaits deallocation. Hoisting may make one that was never made.
  if (old.frees == 0 && old.hasLocalBuffer &&
      now.allocations == old.allocations)
    return false;
  // A wrapper may keep the result that an out-parameter has taken over.
  if (now.outParameters > old.outParameters && now.frees <= old.frees)
    return false;
  return now.tensors >= old.tensors && now.conversions <= old.conversions &&
         (now.results >= old.results || now.isLowered);
}

} // namespace assay
