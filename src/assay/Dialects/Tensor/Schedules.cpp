#include "assay/Dialects/Tensor/Schedules.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace assay {

static bool isSizedInLoop(Operation *op) {
  return isa<tensor::PadOp, tensor::EmptyOp>(op) &&
         isa<LoopLikeOpInterface>(op->getParentOp());
}

static void makeLoopIndependent(Operation *op, StepWriter &writer) {
  writer.apply("tensor.make_loop_independent", op, "{num_loops = 1}", 1);
}

void addTensorSchedules(Schedules &schedules) {
  schedules.add({isSizedInLoop, makeLoopIndependent, 3});
  constexpr StringLiteral slices = "tensor.extract_slice tensor.insert_slice";
  constexpr StringLiteral reshapes = "tensor.expand tensor.collapse";
  for (auto [set, ops] : std::initializer_list<std::pair<StringRef, StringRef>>{
           {"decompose_concat", "tensor.concat"},
           {"fold_tensor_empty", "tensor.empty"},
           {"drop_redundant_insert_slice_rank_expansion", slices},
           {"fold_tensor_subset_ops", slices},
           {"merge_consecutive_insert_extract_slice", slices},
           {"fold_tensor_subset_ops_into_vector_transfers", "vector.transfer"},
           {"reassociative_reshape_folding", reshapes},
           {"bubble_up_extract_slice", reshapes}})
    schedules.addPatterns(("tensor." + set).str(), ops);
  schedules.addPatterns("tensor.rewrite_as_constant",
                        "tensor.generate tensor.pad", {"", "aggressive"});
}

} // namespace assay
