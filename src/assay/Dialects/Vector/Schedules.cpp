#include "assay/Dialects/Vector/Schedules.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace assay {

static bool isVectorInLoop(Operation *op) {
  return isa<LoopLikeOpInterface>(op->getParentOp()) &&
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>);
}

static void hoist(Operation *op, StepWriter &writer) {
  Operation *function = op->getParentOfType<FunctionOpInterface>();
  if (writer.choices.chance(30))
    writer.apply("structured.hoist_redundant_vector_broadcasts", function, "",
                 1);
  else
    writer.apply("structured.hoist_redundant_vector_transfers", function,
                 "{verify_non_zero_trip}", 1);
}

/// Without this flag, it takes for granted that each loop runs.
static bool checksTrips(const Application &at) {
  return at.step->getAttr("verify_non_zero_trip") != nullptr;
}

static std::vector<std::string> valuesOf(StringRef option,
                                         ArrayRef<StringRef> values) {
  std::vector<std::string> options;
  for (StringRef value : values)
    options.push_back((option + " = " + value).str());
  return options;
}

static void addSetsWithOptions(Schedules &schedules) {
  schedules.addPatterns(
      "vector.lower_contraction", "vector.contract",
      valuesOf("lowering_strategy", {"outerproduct", "dot", "parallelarith"}));
  schedules.addPatterns(
      "vector.lower_multi_reduction", "vector.multi_reduction",
      valuesOf("lowering_strategy", {"innerparallel", "innerreduction"}));
  schedules.addPatterns("vector.lower_transpose", "vector.transpose",
                        valuesOf("lowering_strategy",
                                 {"eltwise", "shuffle_1d", "shuffle_16x16"}));
  schedules.addPatterns("vector.lower_transfer", "vector.transfer",
                        valuesOf("max_transfer_rank", {"1", "2"}));
  schedules.addPatterns("vector.transfer_to_scf", "vector.transfer",
                        {"", "full_unroll = true", "max_transfer_rank = 2"});
  schedules.addPatterns("vector.split_transfer_full_partial", "vector.transfer",
                        valuesOf("split_transfer_strategy",
                                 {"\"linalg-copy\"", "\"vector-transfer\""}));
}

void addVectorSchedules(Schedules &schedules) {
  schedules.add({isVectorInLoop, hoist, 5});
  schedules.addCondition({"structured.hoist_redundant_vector_transfers"},
                         checksTrips);
  addSetsWithOptions(schedules);
  for (auto [set, ops] : std::initializer_list<std::pair<StringRef, StringRef>>{
           {"cast_away_vector_leading_one_dim", "vector."},
           {"drop_unit_dims_with_shape_cast", "vector."},
           {"rank_reducing_subview_patterns", "vector.transfer"},
           {"drop_inner_most_unit_dims_from_xfer_ops", "vector.transfer"},
           {"transfer_permutation_patterns", "vector.transfer"},
           {"lower_bitcast", "vector.bitcast"},
           {"lower_broadcast", "vector.broadcast"},
           {"lower_create_mask", "vector.create_mask vector.constant_mask"},
           {"lower_masks", "vector.mask vector.create_mask"},
           {"lower_masked_transfers", "vector.mask"},
           {"materialize_masks", "vector.create_mask vector.transfer"},
           {"lower_outerproduct", "vector.outerproduct"},
           {"lower_gather", "vector.gather"},
           {"unroll_from_elements", "vector.from_elements"},
           {"unroll_to_elements", "vector.to_elements"},
           {"lower_scan", "vector.scan"},
           {"lower_shape_cast", "vector.shape_cast"},
           {"lower_interleave", "vector.interleave vector.deinterleave"},
           {"interleave_to_shuffle", "vector.interleave"},
           {"rewrite_narrow_types", "vector.bitcast arith.ext arith.trunci"},
           {"fold_arith_extension", "vector.contract"},
           {"elementwise_to_vector", "vector.broadcast"},
           {"reduction_to_contract", "vector.multi_reduction vector.contract"},
           {"sink_ops", "vector.broadcast vector.transpose vector.extract"},
           {"sink_mem_ops", "vector.load vector.store"}})
    schedules.addPatterns(("vector." + set).str(), ops);
}

} // namespace assay
