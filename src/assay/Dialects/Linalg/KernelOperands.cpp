#include "assay/Dialects/Linalg/KernelOperands.h"

#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Tensor/KernelTensors.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

/// The extents that an operand needs, for loops of those `trips`.
static Shape extentsUnder(AffineMap map, ArrayRef<int64_t> trips) {
  Shape first(trips.size(), 0), last;
  for (int64_t count : trips)
    last.push_back(std::max<int64_t>(count - 1, 0));
  Shape extents;
  for (auto [expr, low, high] :
       llvm::zip(map.getResults(), map.compose(first), map.compose(last))) {
    if (auto loop = dyn_cast<AffineDimExpr>(expr))
      extents.push_back(trips[loop.getPosition()]);
    else if (expr.getKind() == AffineExprKind::Mod)
      extents.push_back(
          cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(expr).getRHS())
              .getValue());
    else
      extents.push_back(std::max(low, high) + 1);
  }
  return extents;
}

/// Trips for the loops. Those that index `lead` stay within its extents.
static Shape drawLoops(KernelWriter &k, AffineMap map, Value lead) {
  constexpr int64_t mostTrips = 400;
  Shape trips(map.getNumDims(), 1), room;
  llvm::SmallBitVector isFixed(trips.size());
  if (lead)
    room = k.extentsOf(lead);
  for (auto [expr, extent] : llvm::zip(map.getResults(), room)) {
    if (auto loop = dyn_cast<AffineDimExpr>(expr)) {
      trips[loop.getPosition()] = extent;
      isFixed.set(loop.getPosition());
    }
  }
  auto isTooMuch = [&] {
    return llvm::product_of(trips) > mostTrips ||
           llvm::any_of(
               llvm::zip(extentsUnder(map, trips), room),
               [](auto pair) { return std::get<0>(pair) > std::get<1>(pair); });
  };
  for (int64_t loop : k.drawPermutation(trips.size())) {
    if (isFixed[loop])
      continue;
    trips[loop] = trips.size() > 4 ? k.oneOf({2, 1, 3, 1, 2}) : k.drawSize();
    while (trips[loop] > 1 && isTooMuch())
      --trips[loop];
  }
  return trips;
}

bool mixesElements(KernelWriter &k) { return k.habit("converts", 5) >= 3; }

/// Most ops convert nothing, and most of the others widen their inputs.
static Type drawOtherElement(KernelWriter &k, const Structure &structure,
                             Type element, bool isWider) {
  if (!structure.converts || isa<ComplexType>(element) || !mixesElements(k))
    return element;
  unsigned kinds = isFloat(element) ? element::real : element::integer;
  for (unsigned tried = 0; tried < 3; ++tried) {
    Type other =
        k.drawElement(k.chance(15) ? element::integer | element::real : kinds);
    if ((widthOf(other) > widthOf(element)) == isWider && other != element)
      return other;
  }
  return element;
}

Values pickOperands(KernelWriter &k, const Structure &structure) {
  ArrayRef<AffineMap> maps = structure.maps;
  size_t inputs = maps.size() - structure.outputs;
  size_t leader = k.chance(35) ? k.below(maps.size()) : 0;
  unsigned rank = maps[leader].getNumResults();
  bool isLeaderIndexed = rank > 0 || leader >= inputs;
  // Windows need more room than an arbitrary operand has.
  bool isLed = isLeaderIndexed &&
               (maps[leader].isProjectedPermutation() || !k.chance(50));
  Value lead = isLed
                   ? k.pick(Want{holder::array, structure.elements, rank, rank})
                   : nullptr;
  unsigned holder = lead ? holderOf(lead.getType())
                         : k.choices().oneOf({holder::tensor, holder::tensor,
                                              holder::tensor, holder::buffer});
  Type element =
      lead ? getElementTypeOrSelf(lead) : k.drawElement(structure.elements);
  bool isLedByOutput = lead && leader >= inputs;
  Type other = drawOtherElement(k, structure, element, !isLedByOutput);
  Type inputElement = isLedByOutput ? other : element;
  Type outputElement = isLedByOutput ? element : other;
  Shape trips = drawLoops(k, maps[leader], lead);
  Values operands;
  for (auto [position, map] : llvm::enumerate(maps)) {
    Shape extents = extentsUnder(map, trips);
    if (lead && position == leader)
      operands.push_back(lead);
    else if (position >= inputs)
      operands.push_back(pickDestination(k, holder, extents, outputElement,
                                         structure.readsOutputs));
    else if (extents.empty() && map.getNumDims() > 0 &&
             (k.name() != "linalg.generic" || k.chance(70)))
      operands.push_back(k.pick(inputElement));
    else
      operands.push_back(k.pickShaped(holder, extents, inputElement));
  }
  return operands;
}

Operation *makeStructured(OpDraft &draft, ValueRange outputs) {
  bool onTensors = isa<TensorType>(outputs.front().getType());
  return draft.regions(1).makeLike(onTensors ? outputs : ValueRange());
}

static SmallVector<Type> elementsOf(Operation *op) {
  return llvm::map_to_vector(op->getOperands(), [](Value operand) {
    return getElementTypeOrSelf(operand);
  });
}

Operation *makeNamed(KernelWriter &k, OpDraft &draft, ValueRange outputs) {
  Operation *op = makeStructured(draft, outputs);
  Block &block = op->getRegion(0).emplaceBlock();
  for (Type element : elementsOf(op))
    block.addArgument(element, op->getLoc());
  auto inBlock = ImplicitLocOpBuilder::atBlockEnd(op->getLoc(), &block);
  cast<linalg::LinalgOp>(op).getRegionBuilder()(
      inBlock, block, op->getAttrDictionary().getValue(), [&] {
        k.reject();
        return op->emitError();
      });
  return op;
}

Value filledTensor(KernelWriter &k, RankedTensorType type,
                   ArrayRef<int64_t> extents) {
  Type element = type.getElementType();
  Value value = element.isIntOrIndexOrFloat() && k.chance(40)
                    ? k.constant(k.builder().getZeroAttr(element), element)
                    : k.pick(element);
  Value empty = emptyTensor(k, type, extents);
  OpDraft draft = k.op("linalg.fill");
  Operation *fill = makeNamed(k, draft.with(value).with(empty), empty);
  k.forget(empty);
  return fill->getResult(0);
}

void writePayload(KernelWriter &k, Operation *op, unsigned outputs,
                  bool reduces) {
  unsigned loops = cast<linalg::LinalgOp>(op).getNumLoops();
  k.body(op->getRegion(0), elementsOf(op), [&](ValueRange arguments) {
    Values inputs = arguments.drop_back(outputs), yielded;
    ValueRange olds = arguments.take_back(outputs);
    // An output that is not to be read may hold nothing.
    for (Value old : olds)
      k.forget(old);
    bool isIndexed =
        k.name() == "linalg.index" || inputs.empty() || k.chance(10);
    if (loops > 0 && isIndexed && !isa<linalg::MapOp, linalg::ReduceOp>(op))
      inputs.push_back(k.make<linalg::IndexOp>(k.below(loops)));
    if (!inputs.empty() && inputs.back().getType().isIndex() && k.chance(30))
      if (Operation *read = k.add("tensor.extract", inputs.back()))
        inputs.push_back(read->getResult(0));
    for (Value old : olds) {
      Value term = compute(k, inputs, old.getType());
      if (reduces && !k.chance(5))
        term = k.chance(15) ? combine(k, old, term) : accumulate(k, old, term);
      yielded.push_back(term);
    }
    k.op("linalg.yield").with(yielded).make();
  });
}

} // namespace assay::gen
