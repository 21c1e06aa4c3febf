#include "assay/Dialects/Scf/Schedules.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace assay {

static constexpr StringLiteral anyOp = StepWriter::anyOp;

static bool isLoop(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp>(op);
}

static bool isNest(Operation *op) {
  return isLoop(op) && llvm::any_of(op->getRegion(0).front(),
                                    [](Operation &in) { return isLoop(&in); });
}

/// The next loop of the same kind in the block of `op`, or null.
static Operation *siblingOf(Operation *op) {
  if (!isa<scf::ForOp, scf::ForallOp>(op))
    return nullptr;
  Operation *later = op->getNextNode();
  while (later && later->getName() != op->getName())
    later = later->getNextNode();
  return later;
}

static std::string drawFactor(Choices &choices) {
  return "{factor = " + std::to_string(choices.oneOf({2, 3, 4, 1, 5, 8})) + "}";
}

static void unroll(Operation *op, StepWriter &writer) {
  writer.apply("loop.unroll", op, drawFactor(writer.choices), 0);
}

static void unrollAndJam(Operation *op, StepWriter &writer) {
  writer.apply("loop.unroll_and_jam", op, drawFactor(writer.choices), 0);
}

static void peel(Operation *op, StepWriter &writer) {
  writer.apply("loop.peel", op, writer.someOf({"peel_front = true"}), 2,
               StepWriter::typeOf(scf::ForOp::getOperationName()));
}

static void pipeline(Operation *op, StepWriter &writer) {
  int64_t interval = writer.choices.between(1, 4);
  int64_t latency = writer.choices.between(1, 3);
  writer.apply("loop.pipeline", op,
               "{iteration_interval = " + Twine(interval) +
                   ", read_latency = " + Twine(latency) + "}",
               1, StepWriter::typeOf(scf::ForOp::getOperationName()));
}

static void fuseSiblings(Operation *op, StepWriter &writer) {
  std::string first = writer.select(op), second = writer.select(siblingOf(op));
  if (writer.choices.chance(50))
    std::swap(first, second);
  writer.write("loop.fuse_sibling " + first + " into " + second + " : (" +
                   anyOp + ", " + anyOp + ") -> " + anyOp,
               1);
}

static void outline(Operation *op, StepWriter &writer) {
  // The transform does not make the name unique.
  size_t symbols =
      op->getParentOfType<ModuleOp>().getBody()->getOperations().size();
  writer.apply("loop.outline", op,
               "{func_name = \"outlined_" + Twine(symbols) + "\"}", 2);
}

static void forallToFor(Operation *op, StepWriter &writer) {
  writer.apply("loop.forall_to_for", op, "", cast<scf::ForallOp>(op).getRank());
}

static void hoist(Operation *op, StepWriter &writer) {
  if (writer.choices.chance(50))
    writer.write("apply_licm to " + writer.select(op) + " : " + anyOp);
  else
    writer.apply("loop.hoist_loop_invariant_subsets", op, "", 0);
}

static void mergeCommon(Operation *op, StepWriter &writer) {
  writer.write("apply_cse to " +
               writer.select(op->getParentOfType<FunctionOpInterface>()) +
               " : " + anyOp);
}

/// Whether nothing in `loop` has an effect but reading.
static bool onlyReads(Operation *loop) {
  auto effects = getEffectsRecursively(loop);
  return effects && llvm::all_of(*effects, [](const auto &effect) {
           return isa<MemoryEffects::Read>(effect.getEffect());
         });
}

// None of these three looks for dependences through memory.
static bool canBeJammed(const Application &at) {
  auto loop = dyn_cast<affine::AffineForOp>(at.target);
  return loop && affine::isLoopParallel(loop);
}

static bool canBePipelined(const Application &at) {
  return onlyReads(at.target);
}

static bool areIndependent(const Application &at) {
  return at.second && isMemoryEffectFree(at.target) &&
         isMemoryEffectFree(at.second);
}

void addScfSchedules(Schedules &schedules) {
  schedules.add({isLoop, unroll, 6});
  schedules.add({isNest, unrollAndJam, 2});
  schedules.add({llvm::IsaPred<scf::ForOp>, peel, 6});
  schedules.add({llvm::IsaPred<scf::ForOp>, pipeline, 4});
  schedules.add({siblingOf, fuseSiblings, 4});
  schedules.add({isLoop, outline, 1});
  schedules.add({isLoop, hoist, 4});
  schedules.add({isLoop, mergeCommon, 1});
  schedules.add({llvm::IsaPred<scf::ForallOp>, forallToFor, 3});
  schedules.addPlain(isNest, "loop.coalesce", 1, 5);
  schedules.addPlain(isLoop, "loop.promote_if_one_iteration", 0, 1);
  schedules.addPlain(llvm::IsaPred<scf::ForallOp>, "loop.forall_to_parallel", 1,
                     2);
  schedules.addPlain(llvm::IsaPred<scf::ParallelOp>,
                     "loop.parallel_for_to_nested_fors", 1, 3);
  schedules.addPlain(llvm::IsaPred<affine::AffineMinOp, affine::AffineMaxOp>,
                     "affine.simplify_min_max_affine_ops", 0, 2);
  schedules.addPatterns("scf.for_loop_canonicalization", "scf.for");
  schedules.addPatterns("canonicalization", "scf. vector. tensor.");

  schedules.addCondition({"loop.unroll_and_jam"}, canBeJammed);
  schedules.addCondition({"loop.pipeline"}, canBePipelined);
  schedules.addCondition({"loop.fuse_sibling"}, areIndependent);
  schedules.addCondition(
      {"scf.take_assumed_branch", "affine.simplify_bounded_affine_ops"},
      Schedules::never);
}

} // namespace assay
