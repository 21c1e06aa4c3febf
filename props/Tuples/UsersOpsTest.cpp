// Tuples on a user's own ops, which are known only by their interfaces.

#include "mlir/IR/Action.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "props/Support/Testing.h"

using namespace mlir;
using namespace assay::test;

namespace {

/// The part of `all` that the attribute `name` gives as a start and a length.
template <typename Range>
Range partOf(Range all, Operation *op, StringRef name) {
  auto bounds = op->getAttrOfType<DenseI32ArrayAttr>(name);
  return all.slice(bounds[0], bounds[1]);
}

struct LoopOp : Op<LoopOp, OpTrait::VariadicOperands, OpTrait::VariadicResults,
                   RegionBranchOpInterface::Trait, LoopLikeOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LoopOp)
  using Op::Op;
  static StringRef getOperationName() { return "mine.loop"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  using RegionBranchOpInterface::Trait<LoopOp>::getSuccessorRegions;
  void getSuccessorRegions(RegionBranchPoint,
                           SmallVectorImpl<RegionSuccessor> &) {}
  SmallVector<Region *> getLoopRegions() { return {&(*this)->getRegion(0)}; }
  MutableArrayRef<OpOperand> getInitsMutable() {
    return partOf((*this)->getOpOperands(), *this, "inits");
  }
  Block::BlockArgListType getRegionIterArgs() {
    return partOf((*this)->getRegion(0).getArguments(), *this, "carried");
  }
};

struct ScopeOp
    : Op<ScopeOp, OpTrait::OneResult, RegionBranchOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ScopeOp)
  using Op::Op;
  static StringRef getOperationName() { return "mine.scope_of_one"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  using RegionBranchOpInterface::Trait<ScopeOp>::getSuccessorRegions;
  void getSuccessorRegions(RegionBranchPoint,
                           SmallVectorImpl<RegionSuccessor> &) {}
};

template <bool TakesAny, template <typename> class Operands>
struct YieldOp
    : Op<YieldOp<TakesAny, Operands>, Operands, OpTrait::IsTerminator,
         OpTrait::ZeroResults, OpTrait::ZeroSuccessors,
         RegionBranchTerminatorOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(YieldOp)
  using YieldOp::Op::Op;
  static StringRef getOperationName() {
    return TakesAny ? "mine.yield" : "mine.yield_one";
  }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  MutableOperandRange getMutableSuccessorOperands(RegionSuccessor) {
    return MutableOperandRange(this->getOperation());
  }
};

struct MyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MyDialect)
  static StringRef getDialectNamespace() { return "mine"; }
  explicit MyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<MyDialect>()) {
    addOperations<LoopOp, ScopeOp, YieldOp<true, OpTrait::VariadicOperands>,
                  YieldOp<false, OpTrait::OneOperand>>();
  }
};

} // namespace

/// Whether flattening takes the tuple off `op`, which has `%t`, `%u` and `%n`.
static bool isFlattened(const std::string &op) {
  context().loadDialect<MyDialect>();
  INFO(op);
  OwningOpRef<ModuleOp> module =
      parse("!t = tuple<i8, i8>\n"
            "func.func @f(%t: !t, %u: tuple<i8>, %n: i1) {\n%r = " +
            op + "\nreturn }");
  Transformed run = transform(*module, "assay-flatten-tuples");
  INFO(run.diagnostics);
  REQUIRE(run.succeeded);
  bool keepsTuple = false;
  module->walk([&](RegionBranchOpInterface mine) {
    keepsTuple = isa<TupleType>(mine->getResult(0).getType());
  });
  CHECK(keepsTuple == !run.diagnostics.empty());
  return !keepsTuple;
}

TEST_CASE("a user's loop is flattened if it carries its last operands") {
  CHECK(isFlattened(R"("mine.loop"(%n, %t) ({
    ^bb0(%i: i1, %now: !t): "mine.yield"(%now) : (!t) -> ()
    }) {inits = array<i32: 1, 1>, carried = array<i32: 1, 1>} : (i1, !t) -> !t)"));
}

TEST_CASE("a user's op of any other form keeps its tuples, with a remark") {
  CHECK(!isFlattened(GENERATE(
      // It starts from the first of two operands.
      R"("mine.loop"(%t, %t) ({
      ^bb0(%now: !t): "mine.yield"(%now) : (!t) -> ()
      }) {inits = array<i32: 0, 1>, carried = array<i32: 0, 1>} : (!t, !t) -> !t)",
      // It carries the first of two arguments.
      R"("mine.loop"(%t) ({
      ^bb0(%now: !t, %other: !t): "mine.yield"(%now) : (!t) -> ()
      }) {inits = array<i32: 0, 1>, carried = array<i32: 0, 1>} : (!t) -> !t)",
      // It gives another type than it carries.
      R"("mine.loop"(%u) ({
      ^bb0(%now: tuple<i8>): "mine.yield"(%t) : (!t) -> ()
      }) {inits = array<i32: 0, 1>, carried = array<i32: 0, 1>} : (tuple<i8>) -> !t)",
      // It carries nothing.
      R"("mine.loop"() ({
      "mine.yield"(%t) : (!t) -> ()
      }) {inits = array<i32: 0, 0>, carried = array<i32: 0, 0>} : () -> !t)",
      // It has two regions, or two blocks.
      R"("mine.loop"(%t) ({
      ^bb0(%now: !t): "mine.yield"(%now) : (!t) -> ()
      }, {
      ^bb0(%now: !t): "mine.yield"(%now) : (!t) -> ()
      }) {inits = array<i32: 0, 1>, carried = array<i32: 0, 1>} : (!t) -> !t)",
      R"("mine.loop"(%t) ({
      ^bb0(%now: !t): cf.br ^bb1
      ^bb1: "mine.yield"(%now) : (!t) -> ()
      }) {inits = array<i32: 0, 1>, carried = array<i32: 0, 1>} : (!t) -> !t)",
      // Its terminator takes just one value, yields more, or has a region.
      R"("mine.loop"(%t) ({
      ^bb0(%now: !t): "mine.yield_one"(%now) : (!t) -> ()
      }) {inits = array<i32: 0, 1>, carried = array<i32: 0, 1>} : (!t) -> !t)",
      R"("mine.loop"(%t) ({
      ^bb0(%now: !t): "mine.yield"(%n, %now) : (i1, !t) -> ()
      }) {inits = array<i32: 0, 1>, carried = array<i32: 0, 1>} : (!t) -> !t)",
      R"("mine.loop"(%t) ({
      ^bb0(%now: !t): "mine.yield"(%now) ({}) : (!t) -> ()
      }) {inits = array<i32: 0, 1>, carried = array<i32: 0, 1>} : (!t) -> !t)",
      // It gives just one value.
      R"("mine.scope_of_one"() ({ "mine.yield"(%t) : (!t) -> () }) : () -> !t)")));
}

TEST_CASE("the dialect of the tuple ops is loaded though no op has needed it") {
  // This leaves the registry with the loader of other names.
  REQUIRE(transform("", "assay-flatten-tuples").succeeded);
  DialectRegistry dialects;
  dialects.insert<MyDialect>();
  context().getDialectRegistry().appendTo(dialects);
  MLIRContext fresh(dialects, MLIRContext::Threading::DISABLED);
  auto module = parseSourceString<ModuleOp>(
      "func.func private @f(tuple<i8, i8>)", &fresh);
  REQUIRE(fresh.getLoadedDialect("mine") == nullptr);
  auto passes = parsePassPipeline("builtin.module(assay-flatten-tuples{tuple-"
                                  "op=mine.tuple get-op=mine.get})");
  REQUIRE(succeeded(passes));
  PassManager manager(&fresh);
  static_cast<OpPassManager &>(manager) = std::move(*passes);
  bool wasLoaded = false;
  fresh.registerActionHandler(
      [&](function_ref<void()> run, const tracing::Action &) {
        wasLoaded = fresh.getLoadedDialect("mine");
        run();
      });
  REQUIRE(succeeded(manager.run(*module)));
  CHECK(wasLoaded);
}
