#include "assay/Targets/Hooks.h"
#include "assay/Transforms/Dps/Dps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

static BaseMemRefType usualBuffer(TensorType tensor) {
  auto ranked = dyn_cast<RankedTensorType>(tensor);
  Type element = tensor.getElementType();
  if (!BaseMemRefType::isValidElementType(element) ||
      (ranked && ranked.getEncoding()))
    return nullptr;
  if (!ranked)
    return UnrankedMemRefType::get(element, Attribute());
  return MemRefType::get(ranked.getShape(), element);
}

static void copyAsUsual(OpBuilder &builder, Location loc, Value from, Value to,
                        bool mayComputeInPlace) {
  if (isa<BaseMemRefType>(from.getType()))
    memref::CopyOp::create(builder, loc, from, to);
  else
    bufferization::MaterializeInDestinationOp::create(
        builder, loc, TypeRange(), from, to, mayComputeInPlace,
        /*writable=*/true);
}

namespace {
/// Counts the allocations and copies that are inserted.
struct Tally : RewriterBase::Listener {
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    count +=
        !previous.isSet() && isa<memref::AllocOp, memref::CopyOp,
                                 bufferization::MaterializeInDestinationOp>(op);
  }
  unsigned count = 0;
};
} // namespace

static Problem checkDpsHooks(const Transformation &done) {
  PassText pass = passOf(done);
  OwningOpRef<ModuleOp> copy = ModuleOp(done.before).clone();
  ScopedDiagnosticHandler quiet(copy->getContext(), [](Diagnostic &) {});
  Tally inserted;
  IRRewriter rewriter(copy->getContext(), &inserted);
  DpsOptions options{.memrefs = isSet(pass, "memrefs", false),
                     .freeCopied = isSet(pass, "free-copied", true),
                     .filter = [](func::FuncOp) { return false; }};
  if (wrapInDps(rewriter, *copy, options).functions != 0)
    return "a function is split against the filter";

  unsigned hooked = 0;
  options.filter = [](func::FuncOp) { return true; };
  options.bufferType = usualBuffer;
  options.allocate = [&](OpBuilder &builder, Location loc, MemRefType type,
                         ValueRange sizes, IntegerAttr alignment) -> Value {
    ++hooked;
    return memref::AllocOp::create(builder, loc, type, sizes, alignment);
  };
  options.copy = [&](OpBuilder &builder, Location loc, Value from, Value to,
                     bool mayComputeInPlace) {
    ++hooked;
    copyAsUsual(builder, loc, from, to, mayComputeInPlace);
  };
  wrapInDps(rewriter, *copy, options);
  if (hooked != inserted.count)
    return "an allocation or a copy is made without its hook";
  if (fingerprint(*copy) != fingerprint(done.after))
    return "hooks that restate the defaults change the output";
  return std::nullopt;
}

Invariant dpsHooksAgree() { return {"hooks-agree", checkDpsHooks}; }

} // namespace assay
