#include "assay/Execute/Model/Kernels.h"

#include "assay/Check/Check.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace assay {

static void decompose(linalg::AggregatedOpInterface op,
                      RewriterBase &rewriter) {
  if (auto results = op.decomposeOperation(rewriter); succeeded(results))
    rewriter.replaceOp(op, *results);
}

/// Only the form on tensors can be decomposed.
static void raiseToTensors(linalg::SoftmaxOp op, RewriterBase &rewriter) {
  rewriter.setInsertionPoint(op);
  auto tensorOf = [&](Value buffer) -> Value {
    return bufferization::ToTensorOp::create(
        rewriter, op.getLoc(),
        memref::getTensorTypeFromMemRefType(buffer.getType()), buffer,
        /*restrict=*/true);
  };
  Value input = tensorOf(op.getInput()), init = tensorOf(op.getOutput());
  auto raised = linalg::SoftmaxOp::create(rewriter, op.getLoc(), init.getType(),
                                          input, init, op.getDimension());
  rewriter
      .replaceOpWithNewOp<bufferization::MaterializeInDestinationOp>(
          op, raised->getResult(0), op.getOutput())
      .setWritable(true);
}

void decomposeAggregates(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  module.getContext()->loadDialect<bufferization::BufferizationDialect>();
  module.walk([&](linalg::SoftmaxOp op) {
    if (op.hasPureBufferSemantics())
      raiseToTensors(op, rewriter);
  });
  module.walk([&](DestinationStyleOpInterface op) {
    if (!op.hasPureTensorSemantics())
      return;
    rewriter.setInsertionPoint(op);
    if (auto aggregate = dyn_cast<linalg::AggregatedOpInterface>(*op))
      decompose(aggregate, rewriter);
    else if (auto pack = dyn_cast<linalg::PackOp>(*op))
      (void)linalg::lowerPack(rewriter, pack,
                              /*lowerPadLikeWithInsertSlice=*/false);
    else if (auto unpack = dyn_cast<linalg::UnPackOp>(*op))
      (void)linalg::lowerUnPack(rewriter, unpack,
                                /*lowerUnpadLikeWithExtractSlice=*/false);
  });
}

/// The parallel loop of a contraction that steps through adjacent elements of
/// all operands that it moves in, if there is one.
static std::optional<unsigned> findAdjacentLoop(linalg::LinalgOp op) {
  if (op.getNumReductionLoops() == 0 || op.getNumDpsInputs() < 2 ||
      op.getNumDpsInits() != 1)
    return std::nullopt;
  OpOperand *init = op.getDpsInitOperand(0);
  AffineMap written = op.getMatchingIndexingMap(init);
  bool isPure = llvm::all_of(*op.getBlock(), [](Operation &inner) {
    return isMemoryEffectFree(&inner);
  });
  bool readsResult = op.hasPureBufferSemantics() &&
                     llvm::is_contained(op.getDpsInputs(), init->get());
  if (!isPure || readsResult || !written.isProjectedPermutation() ||
      written.getNumResults() == 0)
    return std::nullopt;
  unsigned loop = written.getDimPosition(written.getNumResults() - 1);
  for (AffineMap map : op.getIndexingMapsArray())
    if (map.getNumResults() > 0 &&
        map.dropResult(map.getNumResults() - 1).isFunctionOfDim(loop))
      return std::nullopt;
  return loop;
}

void interchangeContractions(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](linalg::LinalgOp op) {
    std::optional<unsigned> loop = findAdjacentLoop(op);
    if (!loop)
      return;
    auto order = llvm::to_vector(llvm::seq(op.getNumLoops()));
    order.erase(order.begin() + *loop);
    order.push_back(*loop);
    rewriter.setInsertionPoint(op);
    FailureOr<linalg::GenericOp> generic = dyn_cast<linalg::GenericOp>(*op);
    if (!*generic)
      generic = linalg::generalizeNamedOp(rewriter, op);
    if (succeeded(generic))
      (void)linalg::interchangeGenericOp(rewriter, *generic, order);
  });
}

/// A function that does what `nest` does, when it is given `arguments`.
static OwningOpRef<func::FuncOp> makeKernel(Operation *nest,
                                            SmallVectorImpl<Value> &arguments) {
  SetVector<Value> used(nest->operand_begin(), nest->operand_end());
  getUsedValuesDefinedAbove(nest->getRegions(), used);
  SmallVector<Operation *> constants;
  for (Value value : used) {
    Operation *source = value.getDefiningOp();
    if (source && source->hasTrait<OpTrait::ConstantLike>())
      constants.push_back(source);
    else
      arguments.push_back(value);
  }
  OpBuilder builder(nest->getContext());
  auto kernel = func::FuncOp::create(
      nest->getLoc(), "assay.kernel",
      builder.getFunctionType(ValueRange(arguments).getTypes(), {}));
  kernel.setPrivate();
  builder.setInsertionPointToEnd(kernel.addEntryBlock());
  IRMapping mapping;
  mapping.map(arguments, kernel.getArguments());
  for (Operation *constant : constants)
    builder.clone(*constant, mapping);
  builder.clone(*nest, mapping);
  func::ReturnOp::create(builder, nest->getLoc());
  return kernel;
}

static SmallVector<Operation *> findNests(ModuleOp module) {
  // In a shorter function LLVM is quick anyway, and knows more about aliasing.
  constexpr size_t leastNests = 8;
  SmallVector<Operation *> all;
  for (auto function : module.getOps<func::FuncOp>()) {
    SmallVector<Operation *> nests;
    for (Operation &op : function.getOps())
      if (op.getNumRegions() > 0 && op.getNumResults() == 0 &&
          !op.hasTrait<OpTrait::IsTerminator>())
        nests.push_back(&op);
    if (nests.size() >= leastNests)
      all.append(nests);
  }
  return all;
}

SmallVector<StringAttr> outlineKernels(ModuleOp module) {
  SymbolTable symbols(module);
  std::map<uint64_t, func::FuncOp> kernels;
  SmallVector<StringAttr> names;
  for (Operation *nest : findNests(module)) {
    SmallVector<Value> arguments;
    OwningOpRef<func::FuncOp> made = makeKernel(nest, arguments);
    func::FuncOp &kernel = kernels[fingerprint(*made)];
    if (!kernel) {
      kernel = made.release();
      names.push_back(symbols.insert(kernel));
    }
    OpBuilder builder(nest);
    func::CallOp::create(builder, nest->getLoc(), kernel, arguments);
    nest->erase();
  }
  return names;
}

} // namespace assay
