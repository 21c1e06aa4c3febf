// A driver that teaches Assay a dialect, and finds the fault in its pass:
//
//     toy-assay fuzz --target toy --stop-at-first

#include "ToyDialect.h"
#include "assay/Driver/Driver.h"
#include "assay/Execute/Target.h"
#include "assay/Generator/KernelWriter.h"
#include "assay/Generator/Scopes.h"
#include "assay/Registration/Registration.h"
#include "assay/Registry/Registry.h"

using namespace mlir;
using namespace assay;

// Semantics: what the ops compute.

/// `give` passes the operands' poison on.
static Datum runMean(const Lane &lane) {
  return lane.give(llvm::APIntOps::avgFloorU(lane.integer(0), lane.integer(1)));
}

static bool runPack(toy::PackOp op, Frame &frame) {
  frame[op->getResult(0)] =
      Datum::ofFields({frame[op.getOperand(0)], frame[op.getOperand(1)]});
  return true;
}

static bool runUnpack(toy::UnpackOp op, Frame &frame) {
  Datum pair = frame[op.getOperand()];
  if (pair.isPoison())
    return frame.poison(op);
  for (unsigned half : {0, 1})
    frame[op.getResult(half)] = pair.aggregate().elements[half];
  return true;
}

// An emitter: how an op gets into programs.

static void emitMean(gen::Writer &w) {
  Type type = w.builder().getIntegerType(w.choices().oneOf({32, 64}));
  gen::Values operands{w.pick(type), w.pick(type)};
  w.offer(w.make<toy::MeanOp>(type, operands)->getResult(0));
}

// A kernel emitter: how it gets into small functions, beside its relatives.

static void emitMeanKernel(gen::KernelWriter &k) {
  Value left = k.pick(gen::Want{gen::holder::scalar, gen::element::integer});
  k.op().with({left, k.like(left)}).giveLike(left);
}

// A type handler: how pairs get into programs, and how they are seen.

static bool isPair(Type type) { return isa<toy::PairType>(type); }

static Value makePair(gen::Writer &w, Type type) {
  Type half = w.builder().getI32Type();
  gen::Values halves{w.pick(half), w.pick(half)};
  return w.make<toy::PackOp>(type, halves)->getResult(0);
}

static void observePair(gen::Writer &w, Value pair,
                        function_ref<void(Value)> yield) {
  SmallVector<Type> halves(2, w.builder().getI32Type());
  for (Value half : w.make<toy::UnpackOp>(halves, pair).getResults())
    yield(half);
}

/// Pairs pass through branches, loops and calls. They stay off the signatures
/// of entry points, since a check can neither draw nor compare them.
static std::optional<gen::Port> drawPairPort(gen::Writer &w,
                                             gen::Boundary boundary) {
  bool mayBePublic = boundary == gen::Boundary::EntryParameters ||
                     boundary == gen::Boundary::Results;
  if (mayBePublic || !w.maybe("toy-pairs", 40))
    return std::nullopt;
  return gen::Port{w.builder().getType<toy::PairType>()};
}

/// An invariant: what must hold besides that the program means the same.
static std::optional<std::string> noMeanIsLeft(const Transformation &done) {
  ModuleOp after = done.after;
  WalkResult left =
      after.walk([](toy::MeanOp) { return WalkResult::interrupt(); });
  if (left.wasInterrupted())
    return "a toy.mean is left";
  return std::nullopt;
}

/// What the Register.cpp of a built-in dialect does.
static void addToy(Registry &registry) {
  registry.addDialect<toy::ToyDialect>();

  registry.semantics().addKernel<toy::MeanOp>(runMean);
  registry.semantics().add(runPack);
  registry.semantics().add(runUnpack);

  Grammar &grammar = registry.grammar();
  grammar.addFeature({"toy-pairs", /*percent=*/30, "Values of type !toy.pair"});
  grammar.addEmitters({{"toy", "mean", {}, /*weight=*/20, emitMean}});
  grammar.addType({.name = "pair",
                   .matches = isPair,
                   .make = makePair,
                   .observe = observePair,
                   .drawPort = drawPairPort});

  grammar.kernels().add("toy", "mean", emitMeanKernel);
  grammar.kernels().addFamily("toy", "mean arith.addi arith.extui");

  // These only move values, so they say nothing of the cause of a finding.
  registry.facts().addRole<toy::PackOp, toy::UnpackOp>(OpRole::Plumbing);
}

int main(int argc, char **argv) {
  PassRegistration<toy::LowerToy>();
  Registry registry;
  addBuiltIns(registry);
  addToy(registry);
  registry.targets().push_back(
      {.name = "toy",
       .passes = {"lower-toy"},
       .profile = Profile::general().setByName("toy-pairs", 100),
       .invariants = {{"all-lowered", noMeanIsLeft}}});
  return runAssay(argc, argv, registry);
}
