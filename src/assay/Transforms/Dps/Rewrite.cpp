#include "assay/Transforms/Common/Rewriting.h"
#include "assay/Transforms/Dps/Plan.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay::dps {

namespace {

using Kind = ResultPlan::Kind;

/// The old op becomes the wrapper, so whatever names it stays right.
class Splitter {
public:
  Splitter(RewriterBase &rewriter, const Plan &plan, const DpsOptions &options)
      : rewriter(rewriter), plan(plan), options(options),
        wrapper(cast<func::FuncOp>(plan.uses->function.operator->())),
        oldType(wrapper.getFunctionType()) {}

  void createCore(SymbolTable &table);
  void fillCore();
  void fillWrapper();
  void updateCallers();

private:
  void setCoreSignature();
  Operation *mergeExits();
  void fill(Location loc, Value value, Value out, const ResultPlan &result);
  Value allocate(Location loc, Type type, ValueRange sizes,
                 IntegerAttr alignment = {});
  void copy(Location loc, Value from, Value to, bool mayComputeInPlace);
  Value allocateUnranked(Location loc, Value tensor, Type type);
  Value moveToNewBuffer(Location loc, Value tensor, Type type);
  void updateCall(Operation *call);

  RewriterBase &rewriter;
  const Plan &plan;
  const DpsOptions &options;
  func::FuncOp wrapper, core;
  FunctionType oldType;
};

} // namespace

Value Splitter::allocate(Location loc, Type type, ValueRange sizes,
                         IntegerAttr alignment) {
  auto ranked = cast<MemRefType>(type);
  if (options.allocate)
    return options.allocate(rewriter, loc, ranked, sizes, alignment);
  return memref::AllocOp::create(rewriter, loc, ranked, sizes, alignment);
}

void Splitter::copy(Location loc, Value from, Value to,
                    bool mayComputeInPlace) {
  if (options.copy)
    options.copy(rewriter, loc, from, to, mayComputeInPlace);
  else if (isa<BaseMemRefType>(from.getType()))
    memref::CopyOp::create(rewriter, loc, from, to);
  else
    bufferization::MaterializeInDestinationOp::create(
        rewriter, loc, TypeRange(), from, to, /*restrict=*/mayComputeInPlace,
        /*writable=*/true);
}

/// No op allocates an unranked memref, so a flat one is reshaped.
Value Splitter::allocateUnranked(Location loc, Value tensor, Type type) {
  auto vectorOf = [](Type element) {
    return MemRefType::get({ShapedType::kDynamic}, element);
  };
  Value zero = arith::ConstantIndexOp::create(rewriter, loc, 0);
  Value one = arith::ConstantIndexOp::create(rewriter, loc, 1);
  Value rank = tensor::RankOp::create(rewriter, loc, tensor);
  Value shape = memref::AllocaOp::create(
      rewriter, loc, vectorOf(rewriter.getIndexType()), ValueRange(rank));
  auto count = scf::ForOp::create(
      rewriter, loc, zero, rank, one, ValueRange(one),
      [&](OpBuilder &body, Location, Value dimension, ValueRange product) {
        Value size = tensor::DimOp::create(body, loc, tensor, dimension);
        memref::StoreOp::create(body, loc, size, shape, dimension);
        Value next = arith::MulIOp::create(body, loc, product.front(), size);
        scf::YieldOp::create(body, loc, next);
      });
  Value flat = allocate(loc, vectorOf(cast<ShapedType>(type).getElementType()),
                        count.getResults());
  return memref::ReshapeOp::create(rewriter, loc, type, flat, shape);
}

Value Splitter::moveToNewBuffer(Location loc, Value tensor, Type type) {
  Value buffer;
  if (auto ranked = dyn_cast<MemRefType>(type)) {
    SmallVector<Value> sizes;
    for (int64_t dimension = 0; dimension < ranked.getRank(); ++dimension)
      if (ranked.isDynamicDim(dimension))
        sizes.push_back(
            tensor::DimOp::create(rewriter, loc, tensor, dimension));
    buffer = allocate(loc, type, sizes);
  } else {
    buffer = allocateUnranked(loc, tensor, type);
  }
  copy(loc, tensor, buffer, /*mayComputeInPlace=*/false);
  return buffer;
}

void Splitter::setCoreSignature() {
  SmallVector<Type> arguments(oldType.getInputs()), results;
  Origins kept;
  SmallVector<Attribute> attrs;
  for (size_t i = 0; i < arguments.size(); ++i) {
    DictionaryAttr own = getAttrsAt(wrapper.getArgAttrsAttr(), i);
    attrs.push_back(own ? own : rewriter.getDictionaryAttr({}));
  }
  for (auto [position, result] : llvm::enumerate(plan.results)) {
    if (result.kind != Kind::OutParameter) {
      results.push_back(result.type);
      kept.push_back(position);
      continue;
    }
    NamedAttrList own(getAttrsAt(wrapper.getResAttrsAttr(), position));
    own.set("bufferize.result", rewriter.getUnitAttr());
    attrs.push_back(own.getDictionary(rewriter.getContext()));
    arguments.push_back(result.type);
  }
  bool grew = arguments.size() != oldType.getNumInputs();
  core.setFunctionType(rewriter.getFunctionType(arguments, results));
  core.setArgAttrsAttr(grew ? rewriter.getArrayAttr(attrs)
                            : wrapper.getArgAttrsAttr());
  core.setResAttrsAttr(gatherAttrs(wrapper.getResAttrsAttr(), kept));
}

void Splitter::createCore(SymbolTable &table) {
  StringAttr name = rewriter.getStringAttr("__dps_" + wrapper.getName());
  rewriter.setInsertionPoint(wrapper);
  core = cast<func::FuncOp>(wrapper->cloneWithoutRegions());
  core.setSymNameAttr(name);
  core->setDiscardableAttr(markName, rewriter.getStringAttr("core"));
  setCoreSignature();
  rewriter.insert(core);
  if (StringAttr unique = table.insert(core); unique != name)
    emitRemark(wrapper.getLoc())
        << "the core of @" << wrapper.getName() << " is @" << unique.getValue()
        << ", because @" << name.getValue() << " is taken";
  rewriter.inlineRegionBefore(wrapper.getBody(), core.getBody(), core.end());
  if (wrapper.getResAttrsAttr())
    dropRejectedAttrs(rewriter, core);
}

/// One exit means one copy into each buffer, which `restrict` requires.
Operation *Splitter::mergeExits() {
  if (plan.returns.size() == 1)
    return plan.returns.front();
  Location loc = rewriter.getFusedLoc(llvm::map_to_vector(
      plan.returns, [](Operation *exit) { return exit->getLoc(); }));
  Block *block =
      rewriter.createBlock(&core.getBody(), core.end(), oldType.getResults(),
                           SmallVector<Location>(oldType.getNumResults(), loc));
  Operation *merged =
      func::ReturnOp::create(rewriter, loc, block->getArguments());
  for (Operation *exit : plan.returns) {
    rewriter.setInsertionPoint(exit);
    cf::BranchOp::create(rewriter, exit->getLoc(), block, exit->getOperands())
        ->setDiscardableAttrs(exit->getRawDictionaryAttrs());
    rewriter.eraseOp(exit);
  }
  return merged;
}

void Splitter::fill(Location loc, Value value, Value out,
                    const ResultPlan &result) {
  if (result.allocation)
    return rewriter.replaceOp(result.allocation, out);
  copy(loc, value, out, result.mayComputeInPlace);
  if (isa<BaseMemRefType>(value.getType()) && options.freeCopied)
    memref::DeallocOp::create(rewriter, loc, value);
}

void Splitter::fillCore() {
  rewriter.modifyOpInPlace(core, [&] {
    for (Type type : core.getArgumentTypes().drop_front(oldType.getNumInputs()))
      core.front().addArgument(type, core.getLoc());
  });
  if (plan.returns.empty())
    return;
  Operation *exit = mergeExits();
  Location loc = exit->getLoc();
  rewriter.setInsertionPoint(exit);
  unsigned nextOut = oldType.getNumInputs();
  SmallVector<Value> returned;
  for (auto [value, result] :
       llvm::zip_equal(exit->getOperands(), plan.results)) {
    if (result.kind == Kind::OutParameter)
      fill(loc, value, core.getArgument(nextOut++), result);
    else if (result.kind == Kind::CoreAllocated)
      returned.push_back(moveToNewBuffer(loc, value, result.type));
    else
      returned.push_back(value);
  }
  replaceOperands(rewriter, exit, 0, exit->getNumOperands(), returned);
}

void Splitter::fillWrapper() {
  Location loc = wrapper.getLoc();
  auto locations = llvm::map_to_vector(
      core.getArguments().take_front(oldType.getNumInputs()),
      [](BlockArgument argument) { return argument.getLoc(); });
  Block *entry = rewriter.createBlock(&wrapper.getBody(), wrapper.end(),
                                      oldType.getInputs(), locations);
  SmallVector<Value> passed(entry->getArguments());
  for (const ResultPlan &result : plan.results) {
    if (result.kind != Kind::OutParameter)
      continue;
    auto sizes =
        llvm::map_to_vector(result.dynamicSizes, [&](const Size *size) {
          return SizeAnalysis::build(rewriter, loc, size,
                                     entry->getArguments());
        });
    Operation *old = result.allocation;
    passed.push_back(allocate(old ? old->getLoc() : loc, result.type, sizes,
                              result.alignment));
    if (auto made = passed.back().getDefiningOp<memref::AllocOp>(); made && old)
      made->setDiscardableAttrs(old->getRawDictionaryAttrs());
  }
  auto call = func::CallOp::create(rewriter, loc, core, passed);

  SmallVector<Value> returned;
  unsigned nextOut = oldType.getNumInputs(), nextResult = 0;
  for (const ResultPlan &result : plan.results)
    returned.push_back(result.kind == Kind::OutParameter
                           ? passed[nextOut++]
                           : call.getResult(nextResult++));
  func::ReturnOp::create(rewriter, loc, returned);
  setSignature(rewriter, wrapper, oldType.getInputs(),
               ValueRange(returned).getTypes());
  rewriter.modifyOpInPlace(wrapper, [&] {
    wrapper->setDiscardableAttr(markName, rewriter.getStringAttr("wrapper"));
  });
}

void Splitter::updateCall(Operation *call) {
  Operation *twin =
      rebuildWithResults(rewriter, call, wrapper.getResultTypes());
  SmallVector<Value> results(twin->getResults());
  for (auto [value, type] : llvm::zip_equal(results, oldType.getResults()))
    if (value.getType() != type)
      value = bufferization::ToTensorOp::create(rewriter, call->getLoc(), type,
                                                value, /*restrict=*/true,
                                                /*writable=*/true);
  rewriter.replaceOp(call, results);
}

void Splitter::updateCallers() {
  if (wrapper.getFunctionType() == oldType)
    return;
  for (Operation *call : plan.uses->calls)
    updateCall(call);
  for (Operation *constant : plan.uses->references) {
    rewriter.modifyOpInPlace(constant, [&] {
      constant->getResult(0).setType(wrapper.getFunctionType());
    });
    for (Operation *call : llvm::to_vector(constant->getUsers()))
      updateCall(call);
  }
}

void split(RewriterBase &rewriter, SymbolTableCollection &tables,
           const Plan &plan, const DpsOptions &options) {
  Splitter splitter(rewriter, plan, options);
  splitter.createCore(
      tables.getSymbolTable(plan.uses->function->getParentOp()));
  // The wrapper copies from the allocations that the core is about to lose.
  splitter.fillWrapper();
  splitter.fillCore();
  splitter.updateCallers();
}

} // namespace assay::dps
