#include "assay/Transforms/Dps/Sizes.h"

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/Divisors.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::dps {

/// Bounds a wrapper, which would otherwise grow with each call in a chain.
static constexpr unsigned maxNodes = 64;

bool mayEndProgram(Operation *op) {
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    return function.isExternal() || isInterposable(op);
  // A callee, and the ops in a region, answer for themselves.
  if (isa<func::CallOp>(op) ||
      op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>())
    return false;
  auto declared = dyn_cast<MemoryEffectOpInterface>(op);
  if (!declared)
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  // An op that may stop the program says that it writes, and not where.
  SmallVector<MemoryEffects::EffectInstance> effects;
  declared.getEffects(effects);
  return llvm::any_of(effects, [](const MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect()) && !effect.getValue();
  });
}

SizeAnalysis::SizeAnalysis(CallIndex &index, Flow &flow,
                           ArrayRef<Operation *> guards)
    : index(index), flow(flow), published(index.functions().size()),
      guarded(index.functions().size()) {
  SmallVector<unsigned> worklist;
  for (Operation *guard : guards)
    if (const FunctionUses *around =
            index.lookup(isa<FunctionOpInterface>(guard)
                             ? guard
                             : guard->getParentOfType<FunctionOpInterface>()))
      worklist.push_back(around->id);
  while (!worklist.empty()) {
    unsigned id = worklist.pop_back_val();
    if (id == noFunction || guarded.test(id))
      continue;
    guarded.set(id);
    worklist.append(index.functions()[id].callers);
  }
}

const Size *SizeAnalysis::intern(Size size) {
  SmallVector<uintptr_t, 8> key = {static_cast<uintptr_t>(size.kind),
                                   static_cast<uintptr_t>(size.number),
                                   static_cast<uintptr_t>(size.dimension)};
  auto append = [&](const void *pointer) {
    key.push_back(reinterpret_cast<uintptr_t>(pointer));
  };
  append(size.name ? size.name->getAsOpaquePointer() : nullptr);
  append(size.attributes.getAsOpaquePointer());
  append(size.type.getAsOpaquePointer());
  if (llvm::is_contained(size.operands, nullptr))
    return nullptr;
  for (const Size *operand : size.operands) {
    if (operand == &anything)
      return operand;
    size.nodes += operand->nodes;
    size.mayTrap |= operand->mayTrap;
    append(operand);
  }
  // The wrapper would trap before the guard that is there to prevent it.
  if (size.nodes > maxNodes || (size.mayTrap && guarded.test(current->id)))
    return nullptr;
  return &interned.try_emplace(std::move(key), std::move(size)).first->second;
}

const Size *SizeAnalysis::meet(const Size *first, const Size *second) const {
  if (first == &anything || first == second)
    return second;
  return second == &anything ? first : nullptr;
}

template <typename OpType>
const Size *SizeAnalysis::combine(const Size *first, const Size *second) {
  MLIRContext *context = current->function->getContext();
  return intern({.kind = Size::Kind::Operation,
                 .name = OperationName(OpType::getOperationName(), context),
                 .attributes = DictionaryAttr::get(context),
                 .type = IndexType::get(context),
                 .operands = {first, second}});
}

/// The operand whose shape `result` is defined to have.
static Value getShapeSource(OpResult result) {
  Operation *op = result.getOwner();
  if (auto tied = dyn_cast<DestinationStyleOpInterface>(op))
    return tied.getTiedOpOperand(result)->get();
  if (auto alloc = dyn_cast<bufferization::AllocTensorOp>(op))
    return alloc.getCopy();
  if (isa<tensor::CastOp, tensor::BitcastOp, memref::CastOp,
          bufferization::ToTensorOp, bufferization::ToBufferOp>(op))
    return op->getOperand(0);
  if (op->hasTrait<OpTrait::Elementwise>() && isa<TensorType>(result.getType()))
    for (Value operand : op->getOperands())
      if (isa<TensorType>(operand.getType()))
        return operand;
  return nullptr;
}

static std::optional<int64_t> getStaticSize(Value value, int64_t dimension) {
  auto type = dyn_cast<ShapedType>(value.getType());
  if (!type || !type.hasRank() || dimension < 0 ||
      dimension >= type.getRank() || type.isDynamicDim(dimension))
    return std::nullopt;
  return type.getDimSize(dimension);
}

/// Appends the queries of which `query` always equals one, if there are such.
bool SizeAnalysis::appendEquals(Query query, SmallVectorImpl<Query> &equals) {
  auto [value, dimension] = query;
  if (getStaticSize(value, dimension))
    return false;
  auto result = dyn_cast<OpResult>(value);
  SmallVector<Value, 2> sources = flow.getSources(value);
  // A select between scalars is an expression; one between shapes is not.
  if (dimension == itself && value.getDefiningOp<arith::SelectOp>())
    return false;
  if (sources.empty() && result && dimension != itself)
    if (Value source = getShapeSource(result))
      sources.push_back(source);
  for (Value source : sources)
    equals.emplace_back(source, dimension);
  return !sources.empty();
}

/// Follows equalities without recursion, since their chains are long and have
/// cycles. The answer is known if all that they end in agree.
const Size *SizeAnalysis::evaluate(Query query) {
  if (auto known = answers.find(query); known != answers.end())
    return known->second;
  if (depth > maxNodes)
    return nullptr;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  // A size that is computed from itself changes in a loop.
  answers[query] = nullptr;

  const Size *answer = &anything;
  llvm::SmallSetVector<Query, 8> reached;
  reached.insert(query);
  // For each that is reached, the one that it was reached from.
  SmallVector<size_t, 8> origins{0};
  for (size_t i = 0; answer && i < reached.size(); ++i) {
    SmallVector<Query, 2> equals;
    const Size *part = &anything;
    if (auto known = answers.find(reached[i]); i && known != answers.end())
      part = known->second;
    else if (!appendEquals(reached[i], equals))
      part = compute(reached[i]);
    answer = meet(answer, part);
    reached.insert_range(equals);
    origins.resize(reached.size(), i);
    // Whatever may equal an unknown size is unknown too.
    for (size_t link = i; !part && link != 0; link = origins[link])
      answers[reached[link]] = nullptr;
  }
  if (answer)
    for (Query equal : reached)
      answers[equal] = answer;
  return answer;
}

const Size *SizeAnalysis::evaluate(OpFoldResult size) {
  if (auto value = dyn_cast<Value>(size))
    return evaluate(Query(value, itself));
  return intern({Size::Kind::Constant, *getConstantIntValue(size)});
}

const Size *SizeAnalysis::compute(Query query) {
  auto [value, dimension] = query;
  if (auto size = getStaticSize(value, dimension))
    return intern({Size::Kind::Constant, *size});
  if (auto type = dyn_cast<ShapedType>(value.getType());
      type && type.hasRank() && dimension >= type.getRank())
    return nullptr;
  if (isParameter(value)) {
    int64_t position = cast<BlockArgument>(value).getArgNumber();
    if (dimension == itself)
      return intern({Size::Kind::Argument, position});
    if (!isa<TensorType, BaseMemRefType>(value.getType()))
      return nullptr;
    return intern({.kind = Size::Kind::Dimension,
                   .number = position,
                   .dimension = dimension,
                   .mayTrap = !cast<ShapedType>(value.getType()).hasRank()});
  }
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return nullptr;
  return dimension == itself ? computeScalar(result.getOwner())
                             : computeDimension(result, dimension);
}

/// Upstream calls some of these speculatable, though they divide or read
/// memory.
static bool mayTrap(Operation *op) {
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
          arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op))
    return getConstantIntValue(op->getOperand(1)).value_or(0) <= 0;
  if (auto map = op->getAttrOfType<AffineMapAttr>("map"))
    return !hasPlainDivisors(map.getValue().getResults());
  return isa<tensor::ExtractOp>(op) || !isSpeculatable(op);
}

const Size *SizeAnalysis::computeScalar(Operation *op) {
  if (isa<tensor::DimOp, memref::DimOp>(op)) {
    std::optional<int64_t> dimension = getConstantIntValue(op->getOperand(1));
    return dimension && *dimension >= 0
               ? evaluate(Query(op->getOperand(0), *dimension))
               : nullptr;
  }
  if (auto constant = dyn_cast<arith::ConstantIndexOp>(op))
    return intern({Size::Kind::Constant, constant.value()});
  // Other dialects have pure ops whose value depends on where they stand. An op
  // that may trap is one that every run that returns evaluates anyway.
  StringRef dialect = op->getName().getDialectNamespace();
  if (!llvm::is_contained({"arith", "affine", "index"}, dialect) &&
      !isa<tensor::ExtractOp, tensor::RankOp>(op))
    return nullptr;
  if (op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      !op->getResult(0).getType().isIntOrIndexOrFloat() ||
      !isMemoryEffectFree(op))
    return nullptr;
  Size size{.kind = Size::Kind::Operation,
            .name = op->getName(),
            .attributes = op->getAttrDictionary(),
            .type = op->getResult(0).getType(),
            .mayTrap = mayTrap(op)};
  for (Value operand : op->getOperands())
    size.operands.push_back(evaluate(Query(operand, itself)));
  return intern(std::move(size));
}

const Size *SizeAnalysis::computeDimension(OpResult result, int64_t dimension) {
  auto type = dyn_cast<ShapedType>(result.getType());
  if (!type || !type.hasRank())
    return nullptr;
  auto of = [&](Value value) { return evaluate(Query(value, dimension)); };
  auto add = [&](const Size *first, const Size *second) {
    return combine<arith::AddIOp>(first, second);
  };
  auto pick = [&](ValueRange sizes) {
    return evaluate(Query(sizes[type.getDynamicDimIndex(dimension)], itself));
  };
  return TypeSwitch<Operation *, const Size *>(result.getOwner())
      .Case<tensor::EmptyOp, tensor::SplatOp, bufferization::AllocTensorOp,
            memref::AllocOp, memref::AllocaOp>(
          [&](auto op) { return pick(op.getDynamicSizes()); })
      .Case([&](tensor::GenerateOp op) { return pick(op.getDynamicExtents()); })
      .Case([&](tensor::ExtractSliceOp op) {
        llvm::SmallBitVector kept = ~op.getDroppedDims();
        return evaluate(
            op.getMixedSizes()[*std::next(kept.set_bits_begin(), dimension)]);
      })
      .Case([&](tensor::PadOp op) {
        return add(
            add(of(op.getSource()), evaluate(op.getMixedLowPad()[dimension])),
            evaluate(op.getMixedHighPad()[dimension]));
      })
      .Case([&](tensor::ConcatOp op) {
        const Size *total = of(op.getInputs().front());
        if (static_cast<int64_t>(op.getDim()) == dimension)
          for (Value input : op.getInputs().drop_front())
            total = add(total, of(input));
        return total;
      })
      .Case([&](func::CallOp) { return computeReturned(result, dimension); })
      .Default([&](Operation *op) { return computeReshaped(op, dimension); });
}

const Size *SizeAnalysis::computeReshaped(Operation *op, int64_t dimension) {
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return evaluate(expand.getMixedOutputShape()[dimension]);
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(op)) {
    ReassociationIndices group = collapse.getReassociationIndices()[dimension];
    const Size *product = evaluate(Query(collapse.getSrc(), group.front()));
    for (int64_t next : llvm::drop_begin(group))
      product = combine<arith::MulIOp>(
          product, evaluate(Query(collapse.getSrc(), next)));
    return product;
  }
  auto reshape = dyn_cast<tensor::ReshapeOp>(op);
  auto sizes = reshape
                   ? reshape.getShape().getDefiningOp<tensor::FromElementsOp>()
                   : nullptr;
  return sizes && sizes.getType().getElementType().isIndex()
             ? evaluate(Query(sizes.getElements()[dimension], itself))
             : nullptr;
}

const Size *SizeAnalysis::computeReturned(OpResult result, int64_t dimension) {
  const FunctionUses *callee = index.getCallee(result.getOwner());
  if (!callee)
    return nullptr;
  usedAssumption |= callee == current;
  auto &shapes = callee == current ? assumed : published[callee->id];
  if (shapes.empty())
    return nullptr;
  return substitute(shapes[result.getResultNumber()][dimension],
                    result.getOwner()->getOperands());
}

/// Restates a callee's size in terms of its caller's arguments.
const Size *SizeAnalysis::substitute(const Size *size, ValueRange arguments) {
  if (!size || size->kind == Size::Kind::Constant)
    return size;
  if (size->kind != Size::Kind::Operation)
    return evaluate(
        Query(arguments[size->number],
              size->kind == Size::Kind::Argument ? itself : size->dimension));
  Size copy = *size;
  copy.nodes = 1;
  for (const Size *&operand : copy.operands)
    operand = substitute(operand, arguments);
  return intern(std::move(copy));
}

SmallVector<Shape, 1> SizeAnalysis::analyze(const FunctionUses &uses,
                                            ArrayRef<Operation *> returns) {
  current = &uses;
  assumed.clear();
  for (Type result : FunctionOpInterface(uses.function).getResultTypes()) {
    Shape &shape = assumed.emplace_back();
    if (auto type = dyn_cast<ShapedType>(result); type && type.hasRank())
      for (int64_t size : type.getShape())
        shape.push_back(ShapedType::isDynamic(size) ? &anything : nullptr);
  }
  // Each size only falls, from anything to one expression to unknown.
  for (bool again = true; again;) {
    answers.clear();
    usedAssumption = false;
    SmallVector<Shape, 1> found = assumed;
    for (Operation *exit : returns)
      for (auto [value, shape] : llvm::zip_equal(exit->getOperands(), found))
        for (auto [dimension, size] : llvm::enumerate(shape))
          size = size ? meet(size, evaluate(Query(value, dimension))) : nullptr;
    again = usedAssumption && found != assumed;
    assumed = std::move(found);
  }
  for (Shape &shape : assumed)
    llvm::replace(shape, &anything, static_cast<const Size *>(nullptr));
  return std::move(assumed);
}

const Size *SizeAnalysis::makeSafe(const Size *size) {
  bool mayBeNegative =
      size->kind == Size::Kind::Argument || size->kind == Size::Kind::Operation;
  if (!mayBeNegative || !guarded.test(current->id))
    return size;
  const Size *clamped =
      combine<arith::MaxSIOp>(size, intern({Size::Kind::Constant, 0}));
  return clamped ? clamped : size;
}

Value SizeAnalysis::build(OpBuilder &builder, Location loc, const Size *size,
                          ValueRange arguments) {
  if (size->kind == Size::Kind::Constant)
    return arith::ConstantIndexOp::create(builder, loc, size->number);
  if (size->kind == Size::Kind::Operation) {
    OperationState state(loc, *size->name);
    for (const Size *operand : size->operands)
      state.addOperands(build(builder, loc, operand, arguments));
    state.addAttributes(size->attributes.getValue());
    state.addTypes(size->type);
    return builder.create(state)->getResult(0);
  }
  Value argument = arguments[size->number];
  if (size->kind == Size::Kind::Argument)
    return argument;
  if (isa<TensorType>(argument.getType()))
    return tensor::DimOp::create(builder, loc, argument, size->dimension);
  return memref::DimOp::create(builder, loc, argument, size->dimension);
}

} // namespace assay::dps
