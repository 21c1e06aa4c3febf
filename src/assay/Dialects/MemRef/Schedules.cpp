#include "assay/Dialects/MemRef/Schedules.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

static void multiBuffer(Operation *op, StepWriter &writer) {
  writer.apply("memref.multibuffer", op,
               "{factor = " + Twine(writer.choices.between(2, 3)) + "}", 1,
               StepWriter::typeOf(memref::AllocOp::getOperationName()));
}

static bool analysesUses(const Application &at) {
  return !at.step->getAttr("skip_analysis");
}

static void eraseDeadStores(Operation *op, StepWriter &writer) {
  writer.write("memref.erase_dead_alloc_and_stores " +
               writer.select(op->getParentOfType<FunctionOpInterface>()) +
               " : (" + StepWriter::anyOp + ") -> ()");
}

void addMemRefSchedules(Schedules &schedules) {
  schedules.add({llvm::IsaPred<memref::AllocOp>, multiBuffer, 2});
  schedules.add(
      {llvm::IsaPred<memref::AllocOp, memref::AllocaOp>, eraseDeadStores, 2});
  schedules.addCondition({"memref.multibuffer"}, analysesUses);
  constexpr StringLiteral views =
      "memref.subview memref.expand memref.collapse";
  for (auto [set, ops] : std::initializer_list<std::pair<StringRef, StringRef>>{
           {"expand_ops", "memref.reshape memref.atomic_rmw"},
           {"expand_strided_metadata", views},
           {"fold_memref_alias_ops", views},
           {"extract_address_computations", "memref.load memref.store"},
           {"resolve_ranked_shaped_type_result_dims", "memref.dim tensor.dim"}})
    schedules.addPatterns(("memref." + set).str(), ops);
}

} // namespace assay
