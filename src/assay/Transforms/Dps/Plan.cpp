#include "assay/Transforms/Dps/Plan.h"

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/Rewriting.h"
#include "assay/Transforms/Dps/Aliasing.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {
using namespace dps;

namespace {

/// What the analyses found for a function that has a body.
struct Facts {
  SmallVector<Operation *, 1> returns;
  SmallVector<Shape, 1> shapes;
  Ownership ownership;
};

class Planner {
public:
  Planner(CallIndex &index, const DpsOptions &options,
          ArrayRef<Operation *> guards)
      : options(options), sizes(index, flow, guards), ownership(index, flow) {}

  /// Needs all that the component calls to have been planned, and reads no
  /// other function. The plans are good until the next call.
  ArrayRef<Plan> planComponent(ArrayRef<FunctionUses *> component);
  unsigned getNumDeclined() const { return declined; }

private:
  std::optional<Facts> analyze(const FunctionUses &uses);
  bool isWanted(func::FuncOp function) const;
  void plan(const FunctionUses &uses, const std::optional<Facts> &facts);

  const DpsOptions &options;
  Flow flow;
  SizeAnalysis sizes;
  OwnershipAnalysis ownership;
  std::vector<Plan> plans;
  unsigned declined = 0;
};

} // namespace

static Type askForBufferType(TensorType tensor, const DpsOptions &options) {
  BaseMemRefType buffer = options.bufferType(tensor);
  if (!buffer || buffer.getElementType() != tensor.getElementType() ||
      buffer.hasRank() != tensor.hasRank())
    return nullptr;
  auto ranked = dyn_cast<MemRefType>(buffer);
  if (!ranked)
    return buffer;
  bool canAllocate = options.allocate || ranked.getLayout().isIdentity();
  return canAllocate && ranked.getShape() == tensor.getShape() ? buffer
                                                               : nullptr;
}

/// The memref that holds a tensor; null if none can.
static Type getBufferType(TensorType tensor, const DpsOptions &options) {
  if (options.bufferType)
    return askForBufferType(tensor, options);
  if (!BaseMemRefType::isValidElementType(tensor.getElementType()))
    return nullptr;
  if (isa<UnrankedTensorType>(tensor))
    return UnrankedMemRefType::get(tensor.getElementType(), Attribute());
  auto ranked = dyn_cast<RankedTensorType>(tensor);
  if (!ranked || ranked.getEncoding())
    return nullptr;
  return MemRefType::get(ranked.getShape(), ranked.getElementType());
}

/// Whether `user` takes the function's address only to call it at once.
static bool isOnlyCalled(Operation *user, func::FuncOp function) {
  auto constant = dyn_cast<func::ConstantOp>(user);
  return constant && constant.getValue() == function.getName() &&
         constant.getType() == function.getFunctionType() &&
         llvm::all_of(constant->getUses(), [](OpOperand &use) {
           return isa<func::CallIndirectOp>(use.getOwner()) &&
                  use.getOperandNumber() == 0;
         });
}

static bool readsVariableArguments(func::FuncOp function) {
  return function->getDiscardableAttr("func.varargs") &&
         function.walk([](LLVM::VaStartOp) { return WalkResult::interrupt(); })
             .wasInterrupted();
}

static StringRef findObstacle(const FunctionUses &uses, func::FuncOp function,
                              bool isAnalyzed, const DpsOptions &options) {
  if (function.isExternal())
    return "its body is elsewhere";
  if (!isAnalyzed)
    return "it has an exit that is not a func.return";
  if (!uses.inSymbolTable)
    return "it is not directly in a symbol table, so its calls are unknown";
  if (makesMustTailCall(function) || llvm::any_of(uses.calls, isMustTail))
    return "it is at one end of a musttail call";
  if (StringRef use = findPositionalUse(function); !use.empty())
    return use;
  if (readsVariableArguments(function))
    return "its variable arguments cannot be passed on";
  if (unsigned count = function.getNumArguments();
      count != 0 && function.getArgAttrsAttr() &&
      function.getArgAttr(count - 1, "llvm.inalloca"))
    return "no out-parameter may follow its llvm.inalloca argument";
  bool changesType = false;
  for (Type type : function.getResultTypes()) {
    auto tensor = dyn_cast<TensorType>(type);
    if (tensor && !getBufferType(tensor, options))
      return "a result has an encoding or an element type that a memref cannot "
             "hold";
    changesType |= tensor != nullptr;
  }
  if (!changesType)
    return {};
  for (Operation *call : uses.calls)
    if (!isa<func::CallOp>(call))
      return "an op other than func.call calls it";
  for (Operation *user : uses.references)
    if (!isOnlyCalled(user, function))
      return "its address is taken, and not only to be called";
  return {};
}

/// The dynamic sizes of `type`, if the wrapper can compute them all.
static std::optional<Shape> getDynamicSizes(Type type, const Shape &shape) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    return std::nullopt;
  Shape dynamic;
  for (auto [dimension, size] : llvm::enumerate(shape))
    if (ranked.isDynamicDim(dimension))
      dynamic.push_back(size);
  if (llvm::is_contained(dynamic, nullptr))
    return std::nullopt;
  return dynamic;
}

static ResultPlan planTensor(Type type, const Shape &shape,
                             bool mayComputeInPlace) {
  std::optional<Shape> sizes = getDynamicSizes(type, shape);
  if (!sizes)
    return {ResultPlan::Kind::CoreAllocated, type};
  return {.kind = ResultPlan::Kind::OutParameter,
          .type = type,
          .dynamicSizes = std::move(*sizes),
          .mayComputeInPlace = mayComputeInPlace};
}

static ResultPlan planMemRef(func::FuncOp function, unsigned position,
                             const Facts &facts) {
  Type type = function.getResultTypes()[position];
  auto keep = [&](StringRef reason) {
    emitRemark(function.getLoc())
        << "result " << position << " of @" << function.getName()
        << " stays a result: " << reason;
    return ResultPlan{.type = type};
  };
  const std::optional<Fresh> &fresh = facts.ownership.results[position];
  if (!fresh)
    return keep("it is not provably a new buffer that nothing else reaches");
  std::optional<Shape> sizes = getDynamicSizes(type, facts.shapes[position]);
  if (!sizes)
    return keep("its shape does not follow from the arguments");
  if (!cast<MemRefType>(type).getLayout().isIdentity())
    return keep("its layout is not the identity");
  return {.kind = ResultPlan::Kind::OutParameter,
          .type = type,
          .dynamicSizes = std::move(*sizes),
          .alignment = fresh->alignment,
          .allocation = fresh->onlyAllocation};
}

/// A new buffer has the alignment that the function promises of its result.
static void keepPromises(func::FuncOp function,
                         MutableArrayRef<ResultPlan> results) {
  if (!function.getResAttrsAttr())
    return;
  for (auto [i, result] : llvm::enumerate(results)) {
    auto stated = function.getResultAttrOfType<IntegerAttr>(i, alignName);
    uint64_t bytes = stated ? stated.getValue().getLimitedValue() : 0;
    if (result.kind != ResultPlan::Kind::Kept && llvm::isPowerOf2_64(bytes) &&
        llvm::isUInt<32>(bytes) &&
        (!result.alignment || result.alignment.getValue().ult(bytes)))
      result.alignment = getAtLeastUsualAlignment(bytes, result.type);
  }
}

bool Planner::isWanted(func::FuncOp function) const {
  return llvm::any_of(function.getResultTypes(),
                      [&](Type type) {
                        return isa<TensorType>(type) ||
                               (options.memrefs && isa<BaseMemRefType>(type));
                      }) &&
         !function->getDiscardableAttr(markName) &&
         (!options.filter || options.filter(function));
}

std::optional<Facts> Planner::analyze(const FunctionUses &uses) {
  Operation *op = uses.function;
  if (!isa<func::FuncOp>(op) || op->getRegion(0).empty() ||
      op->getDiscardableAttr(markName))
    return std::nullopt;
  auto returns = findReturns(uses.function);
  if (!returns || !llvm::all_of(*returns, llvm::IsaPred<func::ReturnOp>))
    return std::nullopt;
  return Facts{*returns, sizes.analyze(uses, *returns),
               options.memrefs ? ownership.analyze(uses, *returns)
                               : Ownership()};
}

void Planner::plan(const FunctionUses &uses,
                   const std::optional<Facts> &facts) {
  Operation *op = uses.function;
  auto function = dyn_cast<func::FuncOp>(op);
  if (!function || !isWanted(function))
    return;
  if (StringRef obstacle =
          findObstacle(uses, function, facts.has_value(), options);
      !obstacle.empty()) {
    emitRemark(function.getLoc())
        << "@" << function.getName() << " is not split: " << obstacle;
    ++declined;
    return;
  }
  Plan plan{&uses, facts->returns};
  llvm::SmallBitVector inPlace =
      findInPlaceResults(plan.returns, function.getNumResults(), flow);
  for (auto [i, type] : llvm::enumerate(function.getResultTypes())) {
    if (auto tensor = dyn_cast<TensorType>(type))
      plan.results.push_back(planTensor(getBufferType(tensor, options),
                                        facts->shapes[i], inPlace[i]));
    else if (options.memrefs && isa<BaseMemRefType>(type))
      plan.results.push_back(planMemRef(function, i, *facts));
    else
      plan.results.push_back({.type = type});
  }
  keepPromises(function, plan.results);
  for (ResultPlan &result : plan.results)
    for (const Size *&size : result.dynamicSizes)
      size = sizes.makeSafe(size);
  if (llvm::all_of(plan.results, [](const ResultPlan &result) {
        return result.kind == ResultPlan::Kind::Kept;
      }))
    ++declined;
  else
    plans.push_back(std::move(plan));
}

/// Mutually recursive functions do not see each other's facts, so that the
/// outcome does not depend on their order and a second run finds no more.
ArrayRef<Plan> Planner::planComponent(ArrayRef<FunctionUses *> component) {
  plans.clear();
  flow.clear();
  SmallVector<std::optional<Facts>, 1> found;
  for (FunctionUses *uses : component)
    plan(*uses, found.emplace_back(analyze(*uses)));
  for (auto [uses, facts] : llvm::zip_equal(component, found)) {
    if (!facts || isInterposable(uses->function))
      continue;
    sizes.publish(*uses, std::move(facts->shapes));
    ownership.publish(*uses, std::move(facts->ownership));
  }
  return plans;
}

DpsStatistics wrapInDps(RewriterBase &rewriter, Operation *root,
                        const DpsOptions &options) {
  SmallVector<Operation *> guards;
  CallIndex index(root, [&](Operation *op) {
    if (mayEndProgram(op))
      guards.push_back(op);
  });
  Planner planner(index, options, guards);
  Splitter splitter(rewriter, index, options);
  DpsStatistics counts;
  // A function is split while its analysis has it in the cache.
  index.forEachComponent([&](ArrayRef<FunctionUses *> component) {
    for (const Plan &plan : planner.planComponent(component)) {
      splitter.split(plan);
      ++counts.functions;
      for (const ResultPlan &result : plan.results)
        counts.outParameters += result.kind == ResultPlan::Kind::OutParameter;
    }
  });
  splitter.updateCallers();
  counts.declined = planner.getNumDeclined();
  return counts;
}

} // namespace assay
