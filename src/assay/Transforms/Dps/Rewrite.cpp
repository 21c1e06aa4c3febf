#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/Building.h"
#include "assay/Transforms/Common/Rewriting.h"
#include "assay/Transforms/Common/ValueAttrs.h"
#include "assay/Transforms/Dps/Plan.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay::dps {

/// The old op becomes the wrapper, so whatever names it stays right.
class Splitter::Split {
public:
  Split(const Splitter &run, const Plan &plan)
      : run(run), rewriter(run.rewriter), plan(plan), options(run.options),
        wrapper(cast<func::FuncOp>(plan.uses->function.operator->())),
        oldType(wrapper.getFunctionType()) {}

  void createCore();
  void fillCore();
  void fillWrapper();
  bool changesType() { return wrapper.getFunctionType() != oldType; }

private:
  StringAttr chooseCoreName();
  void setCoreSignature();
  Operation *mergeExits();
  SmallVector<Value> allocateOutParameters(Location loc, ValueRange arguments);
  void fill(Location loc, Value value, Value out, const ResultPlan &result);
  Value allocate(Location loc, Type type, ValueRange sizes,
                 IntegerAttr alignment = {});
  void copy(Location loc, Value from, Value to, bool mayComputeInPlace);
  Value allocateUnranked(Location loc, Value tensor, const ResultPlan &result);
  Value moveToNewBuffer(Location loc, Value tensor, const ResultPlan &result);

  const Splitter &run;
  RewriterBase &rewriter;
  const Plan &plan;
  const DpsOptions &options;
  func::FuncOp wrapper, core;
  FunctionType oldType;
};

/// `own`, which may be null, with the one attribute of `mark`.
static DictionaryAttr withMark(DictionaryAttr own, DictionaryAttr mark) {
  if (!own || own.empty())
    return mark;
  NamedAttrList all(own);
  all.set(mark.begin()->getName(), mark.begin()->getValue());
  return all.getDictionary(own.getContext());
}

Value Splitter::Split::allocate(Location loc, Type type, ValueRange sizes,
                                IntegerAttr alignment) {
  auto ranked = cast<MemRefType>(type);
  if (options.allocate)
    return options.allocate(rewriter, loc, ranked, sizes, alignment);
  memref::AllocOp::Properties properties;
  properties.alignment = alignment;
  properties.operandSegmentSizes = {static_cast<int32_t>(sizes.size()), 0};
  return buildDirectly<memref::AllocOp>(rewriter, loc, type, sizes, properties);
}

void Splitter::Split::copy(Location loc, Value from, Value to,
                           bool mayComputeInPlace) {
  if (options.copy)
    options.copy(rewriter, loc, from, to, mayComputeInPlace);
  else if (isa<BaseMemRefType>(from.getType()))
    buildDirectly<memref::CopyOp>(rewriter, loc, {}, {from, to});
  else
    bufferization::MaterializeInDestinationOp::create(
        rewriter, loc, TypeRange(), from, to, /*restrict=*/mayComputeInPlace,
        /*writable=*/true);
}

/// No op allocates an unranked memref, so a flat one is reshaped.
Value Splitter::Split::allocateUnranked(Location loc, Value tensor,
                                        const ResultPlan &result) {
  auto vectorOf = [](Type element, Attribute space = {}) {
    return MemRefType::get({ShapedType::kDynamic}, element, AffineMap(), space);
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
  auto buffer = cast<BaseMemRefType>(result.type);
  Value flat =
      allocate(loc, vectorOf(buffer.getElementType(), buffer.getMemorySpace()),
               count.getResults(), result.alignment);
  return memref::ReshapeOp::create(rewriter, loc, buffer, flat, shape);
}

Value Splitter::Split::moveToNewBuffer(Location loc, Value tensor,
                                       const ResultPlan &result) {
  Value buffer;
  if (auto ranked = dyn_cast<MemRefType>(result.type)) {
    SmallVector<Value> sizes;
    for (int64_t dimension = 0; dimension < ranked.getRank(); ++dimension)
      if (ranked.isDynamicDim(dimension))
        sizes.push_back(
            tensor::DimOp::create(rewriter, loc, tensor, dimension));
    buffer = allocate(loc, ranked, sizes, result.alignment);
  } else {
    buffer = allocateUnranked(loc, tensor, result);
  }
  copy(loc, tensor, buffer, /*mayComputeInPlace=*/false);
  return buffer;
}

/// For a wrapper or its call, whose result is now a new buffer. Only the
/// wrapper says how that is aligned.
static void dropStalePromises(RewriterBase &rewriter, Operation *op) {
  auto holder = cast<ArgAndResultAttrsOpInterface>(op);
  ArrayAttr arguments = holder.getArgAttrsAttr(),
            results = holder.getResAttrsAttr();
  if (arguments || results)
    setPositionAttrs(rewriter, op, withoutAttr(arguments, returnedName),
                     isa<func::FuncOp>(op) ? results
                                           : withoutAttr(results, alignName));
}

/// Makes the attributes that name a result name the core's, if it is `kept`.
static ArrayAttr followResults(ArrayAttr arguments, const Origins &kept) {
  return renumberResults(
      arguments, [&](size_t, int64_t named) -> std::optional<int64_t> {
        const int64_t *found = llvm::lower_bound(kept, named);
        if (found == kept.end() || *found != named)
          return std::nullopt;
        return found - kept.begin();
      });
}

void Splitter::Split::setCoreSignature() {
  SmallVector<Type> arguments(oldType.getInputs()), results;
  Origins kept;
  SmallVector<Attribute> attrs;
  ArrayAttr stated = withoutAttr(wrapper.getArgAttrsAttr(), returnedName);
  for (size_t i = 0; i < arguments.size(); ++i) {
    DictionaryAttr own = getAttrsAt(stated, i);
    attrs.push_back(own ? own : run.none);
  }
  for (auto [position, result] : llvm::enumerate(plan.results)) {
    if (result.kind != ResultPlan::Kind::OutParameter) {
      results.push_back(result.type);
      kept.push_back(position);
      continue;
    }
    attrs.push_back(
        withMark(getAttrsAt(wrapper.getResAttrsAttr(), position), run.outMark));
    arguments.push_back(result.type);
  }
  bool grew = arguments.size() != oldType.getNumInputs();
  core.setFunctionTypeAttr(
      TypeAttr::get(rewriter.getFunctionType(arguments, results)));
  if (wrapper.getArgAttrsAttr())
    core.setArgAttrsAttr(followResults(rewriter.getArrayAttr(attrs), kept));
  else if (grew)
    core.setArgAttrsAttr(rewriter.getArrayAttr(attrs));
  core.setResAttrsAttr(gatherAttrs(wrapper.getResAttrsAttr(), kept));
}

StringAttr Splitter::Split::chooseCoreName() {
  StringAttr wanted = rewriter.getStringAttr("__dps_" + wrapper.getSymName());
  Operation *table = wrapper->getParentOp();
  if (run.index.claimName(table, wanted))
    return wanted;
  // The name of another function's core is not taken away from it.
  StringAttr name;
  for (unsigned i = 0; !name; ++i) {
    StringAttr stem =
        rewriter.getStringAttr(wrapper.getSymName() + "_" + Twine(i));
    StringAttr next = rewriter.getStringAttr("__dps_" + stem.getValue());
    if (!run.index.isTaken(table, stem) && run.index.claimName(table, next))
      name = next;
  }
  emitRemark(wrapper.getLoc())
      << "the core of @" << wrapper.getSymName() << " is @" << name.getValue()
      << ", because @" << wanted.getValue() << " is taken";
  return name;
}

void Splitter::Split::createCore() {
  // The core writes its out-parameters, and the wrapper allocates.
  if (!wrapper->getRawDictionaryAttrs().empty())
    rewriter.modifyOpInPlace(wrapper, [&] { dropMemoryPromises(wrapper); });
  core = cast<func::FuncOp>(
      Operation::create(wrapper.getLoc(), wrapper->getName(), {}, {}, run.none,
                        wrapper->getPropertiesStorage(), {}, /*numRegions=*/1));
  core.setSymNameAttr(chooseCoreName());
  core->setDiscardableAttrs(
      withMark(wrapper->getRawDictionaryAttrs(), run.coreMark));
  setCoreSignature();
  rewriter.setInsertionPoint(wrapper);
  rewriter.insert(core);
  rewriter.inlineRegionBefore(wrapper.getBody(), core.getBody(), core.end());
  if (wrapper.getResAttrsAttr())
    dropRejectedAttrs(rewriter, core);
}

/// One exit means one copy into each buffer, which `restrict` requires.
Operation *Splitter::Split::mergeExits() {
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

void Splitter::Split::fill(Location loc, Value value, Value out,
                           const ResultPlan &result) {
  if (result.allocation)
    return rewriter.replaceOp(result.allocation, out);
  copy(loc, value, out, result.mayComputeInPlace);
  if (isa<BaseMemRefType>(value.getType()) && options.freeCopied)
    buildDirectly<memref::DeallocOp>(rewriter, loc, {}, value);
}

void Splitter::Split::fillCore() {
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
    if (result.kind == ResultPlan::Kind::OutParameter)
      fill(loc, value, core.getArgument(nextOut++), result);
    else if (result.kind == ResultPlan::Kind::CoreAllocated)
      returned.push_back(moveToNewBuffer(loc, value, result));
    else
      returned.push_back(value);
  }
  replaceOperands(rewriter, exit, 0, exit->getNumOperands(), returned);
}

/// Gives all that the core takes: `arguments`, and then the new buffers.
SmallVector<Value>
Splitter::Split::allocateOutParameters(Location loc, ValueRange arguments) {
  SmallVector<Value> passed(arguments);
  for (const ResultPlan &result : plan.results) {
    if (result.kind != ResultPlan::Kind::OutParameter)
      continue;
    auto sizes =
        llvm::map_to_vector(result.dynamicSizes, [&](const Size *size) {
          return SizeAnalysis::build(rewriter, loc, size, arguments);
        });
    Operation *old = result.allocation;
    passed.push_back(allocate(old ? withoutDebugScopes(old->getLoc()) : loc,
                              result.type, sizes, result.alignment));
    if (auto made = passed.back().getDefiningOp<memref::AllocOp>(); made && old)
      made->setDiscardableAttrs(old->getRawDictionaryAttrs());
  }
  return passed;
}

void Splitter::Split::fillWrapper() {
  // The debug scope has gone to the core, with the ops that are in it.
  Location loc = withoutDebugScopes(wrapper.getLoc());
  auto locations = llvm::map_to_vector(
      core.getArguments().take_front(oldType.getNumInputs()),
      [](BlockArgument argument) {
        return withoutDebugScopes(argument.getLoc());
      });
  Block *entry = rewriter.createBlock(&wrapper.getBody(), wrapper.end(),
                                      oldType.getInputs(), locations);
  SmallVector<Value> passed = allocateOutParameters(loc, entry->getArguments());
  func::CallOp::Properties properties;
  properties.callee = FlatSymbolRefAttr::get(core.getSymNameAttr());
  auto call = buildDirectly<func::CallOp>(rewriter, loc, core.getResultTypes(),
                                          passed, properties);
  if (Attribute convention = core->getDiscardableAttr(conventionName))
    call->setDiscardableAttr(conventionName, convention);
  repeatPassingAttrs(call, core);

  SmallVector<Value> returned;
  unsigned nextOut = oldType.getNumInputs(), nextResult = 0;
  for (const ResultPlan &result : plan.results)
    returned.push_back(result.kind == ResultPlan::Kind::OutParameter
                           ? passed[nextOut++]
                           : call.getResult(nextResult++));
  buildDirectly<func::ReturnOp>(rewriter, loc, {}, returned);
  TypeRange types{ValueRange(returned)};
  if (!llvm::equal(types, oldType.getResults())) {
    setSignature(rewriter, wrapper, oldType.getInputs(), types);
    dropStalePromises(rewriter, wrapper);
  }
  rewriter.modifyOpInPlace(wrapper, [&] {
    wrapper->setLoc(loc);
    wrapper->setDiscardableAttrs(
        withMark(wrapper->getRawDictionaryAttrs(), run.wrapperMark));
  });
}

Splitter::Splitter(RewriterBase &rewriter, CallIndex &index,
                   const DpsOptions &options)
    : rewriter(rewriter), index(index), options(options),
      none(rewriter.getDictionaryAttr({})) {
  auto only = [&](StringRef name, Attribute value) {
    return rewriter.getDictionaryAttr(rewriter.getNamedAttr(name, value));
  };
  coreMark = only(markName, rewriter.getStringAttr("core"));
  wrapperMark = only(markName, rewriter.getStringAttr("wrapper"));
  outMark = only("bufferize.result", rewriter.getUnitAttr());
}

void Splitter::split(const Plan &plan) {
  Split one(*this, plan);
  one.createCore();
  // The wrapper copies from the allocations that the core is about to lose.
  one.fillWrapper();
  one.fillCore();
  if (one.changesType())
    retyped.push_back(plan.uses);
}

static void updateCall(RewriterBase &rewriter, Operation *call,
                       TypeRange types) {
  if (!call->getRawDictionaryAttrs().empty())
    rewriter.modifyOpInPlace(call, [&] { dropMemoryPromises(call); });
  dropStalePromises(rewriter, call);
  SmallVector<Value> results(
      rebuildWithResults(rewriter, call, types)->getResults());
  for (auto [value, type] : llvm::zip_equal(results, call->getResultTypes()))
    if (value.getType() != type)
      value = bufferization::ToTensorOp::create(rewriter, call->getLoc(), type,
                                                value, /*restrict=*/true,
                                                /*writable=*/true);
  rewriter.replaceOp(call, results);
}

void Splitter::updateCallers() {
  for (const FunctionUses *uses : std::exchange(retyped, {})) {
    Operation *wrapper = uses->function;
    FunctionType type = cast<func::FuncOp>(wrapper).getFunctionType();
    for (Operation *call : uses->calls)
      updateCall(rewriter, call, type.getResults());
    for (Operation *constant : uses->references) {
      rewriter.modifyOpInPlace(constant,
                               [&] { constant->getResult(0).setType(type); });
      for (Operation *call : llvm::to_vector(constant->getUsers()))
        updateCall(rewriter, call, type.getResults());
    }
  }
}

} // namespace assay::dps
