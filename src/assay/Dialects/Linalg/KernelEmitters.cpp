// The structured ops. One function serves all the named ones whose maps say
// what they take.

#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Linalg/KernelOperands.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

constexpr unsigned arithmetic =
    element::integer | element::real | element::complex;

static unsigned drawRank(KernelWriter &k) {
  return k.oneOf({2, 1, 2, 1, 3, 2, 3, 0, 4});
}

static AffineMap mapOver(KernelWriter &k, unsigned loops,
                         ArrayRef<int64_t> dims) {
  SmallVector<AffineExpr> results;
  for (int64_t dim : dims)
    results.push_back(k.builder().getAffineDimExpr(dim));
  return AffineMap::get(loops, 0, results, k.context());
}

/// The results of `map` in another order, and if `mayDrop` without some.
static AffineMap shuffled(KernelWriter &k, AffineMap map, bool mayDrop) {
  SmallVector<AffineExpr> results(map.getResults());
  if (k.chance(45))
    for (auto [result, from] :
         llvm::zip(results, k.drawPermutation(results.size())))
      result = map.getResult(from);
  // The verifier of `linalg.matmul` crashes on a map that has no result.
  size_t fewest = k.name().ends_with("matmul");
  while (mayDrop && results.size() > fewest && k.chance(25))
    results.erase(results.begin() + k.below(results.size()));
  return AffineMap::get(map.getNumDims(), 0, results, k.context());
}

static OpDraft withOperands(OpDraft draft, ValueRange operands,
                            unsigned outputs = 1) {
  draft.with(operands.drop_back(outputs)).with(operands.take_back(outputs));
  return draft;
}

// It makes a difference only between elements of two types.
static Attribute drawCast(KernelWriter &k) {
  if (!k.chance(mixesElements(k) ? 65 : 15))
    return nullptr;
  return linalg::TypeFnAttr::get(k.context(), linalg::TypeFn(k.chance(80)));
}

/// The maps of `name` with those attributes, from an op that has no operands.
static SmallVector<AffineMap> mapsOf(KernelWriter &k, StringRef name,
                                     ArrayRef<NamedAttribute> attributes) {
  OperationState state(k.module().getLoc(), name);
  state.addAttributes(attributes);
  state.addRegion();
  OwningOpRef<Operation *> probe = Operation::create(state);
  return cast<linalg::LinalgOp>(*probe).getIndexingMapsArray();
}

/// Strides and dilations for each window, or other maps, if `name` takes them.
static SmallVector<NamedAttribute> drawShaping(KernelWriter &k,
                                               StringRef name) {
  Builder &b = k.builder();
  SmallVector<AffineMap> maps = mapsOf(k, name, {});
  SmallVector<NamedAttribute> drawn;
  for (StringAttr attribute :
       OperationName(name, k.context()).getAttributeNames()) {
    if ((attribute == "strides" || attribute == "dilations") && k.chance(50)) {
      Shape steps;
      for (AffineExpr expr : maps[0].getResults())
        if (!isa<AffineDimExpr>(expr))
          steps.push_back(k.oneOf({1, 2, 1, 2, 3}));
      drawn.emplace_back(attribute, b.getI64TensorAttr(steps));
    } else if (attribute == "indexing_maps" && k.chance(45)) {
      for (AffineMap &map : MutableArrayRef(maps).drop_back())
        map = shuffled(k, map, /*mayDrop=*/true);
      drawn.emplace_back(attribute, b.getAffineMapArrayAttr(maps));
    }
  }
  return drawn;
}

static void emitMapped(KernelWriter &k) {
  SmallVector<NamedAttribute> shaping = drawShaping(k, k.name());
  Structure structure{mapsOf(k, k.name(), shaping), 1, arithmetic, true, true};
  if (structure.maps.size() > 3) // It has zero points.
    structure.elements = element::i8 | element::i32 | element::i16;
  Values operands = pickOperands(k, structure);
  OpDraft draft = withOperands(k.op(), operands);
  for (NamedAttribute attribute : shaping)
    draft.set(attribute.getName(), attribute.getValue());
  makeNamed(k, draft, operands.back());
}

static void emitContract(KernelWriter &k) {
  Shape left, right, result;
  unsigned loops = 2 + k.below(4);
  for (unsigned loop = 0; loop < loops; ++loop) {
    // Which operand lacks it: the result, the left, the right or none.
    unsigned lacking = loop + 1 == loops ? 0 : k.oneOf({2, 1, 3, 2, 1, 0});
    for (auto [position, dims] :
         llvm::enumerate(std::array{&result, &left, &right}))
      if (position != lacking)
        dims->push_back(loop);
  }
  Structure structure{{}, 1, arithmetic, true, true};
  for (const Shape &dims : {left, right, result})
    structure.maps.push_back(shuffled(k, mapOver(k, loops, dims), false));
  Values operands = pickOperands(k, structure);
  OpDraft draft = withOperands(k.op(), operands);
  makeNamed(k,
            draft.set("indexing_maps",
                      k.builder().getAffineMapArrayAttr(structure.maps)),
            operands.back());
}

static Structure elementwise(KernelWriter &k, unsigned arity,
                             unsigned elements) {
  return {SmallVector<AffineMap>(
              arity + 1, k.builder().getMultiDimIdentityMap(drawRank(k))),
          1, elements};
}

static Values pickElementwise(KernelWriter &k, const Structure &structure) {
  Values operands = pickOperands(k, structure);
  if (operands.size() == 4) // A select.
    operands[0] = k.like(operands[0], k.builder().getI1Type());
  return operands;
}

static auto named(unsigned arity, unsigned elements, bool converts = false) {
  return [=](KernelWriter &k) {
    Structure structure = elementwise(k, arity, elements);
    structure.converts = converts;
    Values operands = pickElementwise(k, structure);
    OpDraft draft = withOperands(k.op(), operands);
    makeNamed(k, draft, operands.back());
  };
}

static void emitElementwise(KernelWriter &k) {
  using Kind = linalg::ElementwiseKind;
  auto kind = Kind(k.below(linalg::getMaxEnumValForElementwiseKind() + 1));
  unsigned arity = 1 + (kind >= Kind::add) + (kind >= Kind::select);
  unsigned elements = arity == 1 || kind == Kind::powf
                          ? element::real
                          : element::integer | element::real;
  // Its builder crashes on the elements that it should refuse.
  if (linalg::stringifyElementwiseKind(kind).ends_with("unsigned"))
    elements = element::integer & ~element::i1;
  if (kind == Kind::sub || kind == Kind::div)
    elements &= ~element::i1;
  Structure structure = elementwise(k, arity, elements);
  if (k.chance(50))
    for (AffineMap &map : MutableArrayRef(structure.maps).drop_back())
      map = shuffled(k, map, /*mayDrop=*/true);
  Values operands = pickElementwise(k, structure);
  OpDraft draft = withOperands(k.op(), operands);
  draft.set("kind", linalg::ElementwiseKindAttr::get(k.context(), kind))
      .set("indexing_maps", k.builder().getAffineMapArrayAttr(structure.maps));
  makeNamed(k, draft, operands.back());
}

static void emitFill(KernelWriter &k) {
  Value dest = k.pick(Want{holder::array, element::number | element::complex});
  OpDraft draft = k.op();
  makeNamed(k, draft.with(k.pick(getElementTypeOrSelf(dest))).with(dest), dest);
}

static void emitRandomFill(KernelWriter &k) {
  Value dest = k.pick(Want{holder::array, element::real, 2, 2});
  Type real = k.builder().getF64Type();
  OpDraft draft = k.op();
  makeNamed(
      k,
      draft.with({k.pick(real), k.pick(real), k.pick(k.builder().getI32Type())})
          .with(dest),
      dest);
}

static void emitMap(KernelWriter &k) {
  Structure structure = elementwise(k, k.oneOf({1, 2, 0, 3}), element::number);
  structure.converts = true;
  Values operands = pickOperands(k, structure);
  OpDraft draft = withOperands(k.op(), operands);
  writePayload(k, makeStructured(draft, operands.back()), 1, false);
}

static void emitReduce(KernelWriter &k) {
  unsigned loops = std::max(drawRank(k), 1u), count = k.oneOf({1, 1, 1, 2});
  Shape kept, reduced;
  for (unsigned loop = 0; loop < loops; ++loop)
    (k.chance(45) ? kept : reduced).push_back(loop);
  Structure structure{{}, count, element::number, true, true};
  structure.maps.append(count, k.builder().getMultiDimIdentityMap(loops));
  structure.maps.append(count, mapOver(k, loops, kept));
  Values operands = pickOperands(k, structure);
  OpDraft draft = withOperands(k.op(), operands, count);
  writePayload(k,
               makeStructured(draft.array("dimensions", reduced),
                              ValueRange(operands).take_back(count)),
               count, true);
}

/// `map`, with a result that is no plain loop.
static AffineMap twisted(KernelWriter &k, AffineMap map) {
  SmallVector<AffineExpr> results(map.getResults());
  AffineExpr &i = results[k.below(results.size())];
  AffineExpr j = k.builder().getAffineDimExpr(k.below(map.getNumDims()));
  AffineExpr zero = k.builder().getAffineConstantExpr(0);
  i = k.choices().oneOf({zero, i + j, i * 2, i.floorDiv(2), i % 2, j, i + 1,
                         zero, i * 2 + j, zero + 1, 7 - i, i.ceilDiv(3)});
  return AffineMap::get(map.getNumDims(), 0, results, k.context());
}

static void emitGeneric(KernelWriter &k) {
  Builder &b = k.builder();
  unsigned loops = drawRank(k), outputs = k.oneOf({1, 1, 1, 1, 2});
  bool mayReduce = k.chance(35), isPlain = !k.chance(65);
  Shape parallel;
  SmallVector<Attribute> iterators;
  for (unsigned loop = 0; loop < loops; ++loop) {
    bool reduces = mayReduce && k.chance(50);
    iterators.push_back(linalg::IteratorTypeAttr::get(
        k.context(), utils::IteratorType(reduces)));
    if (!reduces)
      parallel.push_back(loop);
  }
  bool reduces = parallel.size() < loops;
  Structure structure{
      {}, outputs, element::number, reduces || k.chance(15), true};
  for (unsigned inputs = k.oneOf({1, 2, 2, 1, 3, !reduces ? 0 : 2}); inputs > 0;
       --inputs) {
    // Some operand has to give each loop its size.
    bool isFree = !isPlain && (!reduces || !structure.maps.empty());
    AffineMap map = b.getMultiDimIdentityMap(loops);
    if (!isPlain)
      map = shuffled(k, map, isFree);
    structure.maps.push_back(isFree && map.getNumResults() > 0 && k.chance(25)
                                 ? twisted(k, map)
                                 : map);
  }
  for (unsigned output = 0; output < outputs; ++output) {
    AffineMap map = mapOver(k, loops, parallel);
    structure.maps.push_back(!isPlain && k.chance(40) ? shuffled(k, map, false)
                                                      : map);
  }
  Values operands = pickOperands(k, structure);
  OpDraft draft = withOperands(k.op("linalg.generic"), operands, outputs);
  draft.set("indexing_maps", b.getAffineMapArrayAttr(structure.maps))
      .set("iterator_types", b.getArrayAttr(iterators));
  if (k.chance(2))
    draft.set(k.chance(50) ? "doc" : "library_call", b.getStringAttr("drawn"));
  Operation *op =
      makeStructured(draft, ValueRange(operands).take_back(outputs));
  writePayload(k, op, outputs, structure.readsOutputs);
  if (op->getNumResults() > 1 && k.chance(35))
    k.forget(op->getResult(k.below(2)));
}

/// Copies the ops of `from` with one small change, or none.
static void copyPayload(KernelWriter &k, Block &from, ValueRange arguments) {
  IRMapping copies;
  copies.map(from.getArguments(), arguments);
  size_t changed = k.below(from.getOperations().size() * 2);
  for (auto [position, op] : llvm::enumerate(from)) {
    Values operands = llvm::map_to_vector<4>(op.getOperands(), [&](Value one) {
      return copies.lookupOrDefault(one);
    });
    if (position == changed && operands.size() == 2 && k.chance(40))
      std::swap(operands[0], operands[1]);
    else if (position == changed && !operands.empty())
      operands.back() = vary(k, operands.back());
    k.builder().clone(op, copies)->setOperands(operands);
  }
}

/// A named op written as a generic one, or nearly: what specializing looks for.
static void emitGeneralized(KernelWriter &k) {
  const KernelRules::Names &all = k.rules().dialects().find("linalg")->second;
  StringRef name =
      k.chance(50)
          ? all[k.below(all.size())]
          : k.choices().oneOf<StringRef>(
                {"linalg.matmul", "linalg.batch_matmul", "linalg.contract",
                 "linalg.transpose", "linalg.broadcast", "linalg.fill",
                 "linalg.copy", "linalg.sub"});
  auto named = dyn_cast_if_present<linalg::LinalgOp>(
      name == k.name() ? nullptr : k.add(name));
  if (!named)
    return k.reject();
  SmallVector<AffineMap> maps = named.getIndexingMapsArray();
  SmallVector<utils::IteratorType> kinds = named.getIteratorTypesArray();
  if (!kinds.empty() && !named.hasIndexSemantics() && k.chance(30)) {
    Shape order = k.drawPermutation(kinds.size());
    AffineMap renaming =
        inversePermutation(AffineMap::getPermutationMap(order, k.context()));
    for (AffineMap &map : maps)
      map = map.compose(renaming);
    applyPermutationToVector(kinds, order);
  }
  Values inputs(ArrayRef(named.getDpsInputs()));
  auto generic = k.make<linalg::GenericOp>(named->getResultTypes(), inputs,
                                           named.getDpsInits(), maps, kinds);
  k.body(generic.getRegion(), named.getBlock()->getArgumentTypes(),
         [&](ValueRange arguments) {
           copyPayload(k, *named.getBlock(), arguments);
         });
  for (auto [result, old] :
       llvm::zip(generic.getResults(), named->getResults())) {
    k.setExtents(result, k.extentsOf(old));
    k.forget(old);
  }
  named->erase();
}

static void emitModel(KernelWriter &k) {
  if (k.depth() > 0)
    return k.reject();
  Shape extents = k.drawExtents(k.oneOf({2, 2, 3, 4}));
  writeChain(k,
             k.argument(RankedTensorType::get(
                 extents, k.drawElement(element::f32 | element::i32))),
             {"linalg.generic",
              "linalg.generic",
              "linalg.matmul",
              "linalg.batch_matmul",
              "linalg.add",
              "linalg.mul",
              "linalg.max",
              "linalg.transpose",
              "linalg.broadcast",
              "linalg.reduce",
              "linalg.softmax",
              "linalg.conv_2d_nhwc_hwcf",
              "linalg.pooling_nhwc_max",
              "linalg.matmul",
              "linalg.conv_1d_nwc_wcf",
              "linalg.depthwise_conv_2d_nhwc_hwc",
              "tensor.pad",
              "tensor.collapse_shape",
              "tensor.expand_shape",
              "tensor.extract_slice",
              "tensor.concat"});
}

/// Has `emitMapped` write those of `Ops` that have no emitter yet, and gives
/// all of them the usual neighbours.
template <typename... Ops>
static void addRemaining(KernelRules &rules) {
  for (StringRef name : {Ops::getOperationName()...}) {
    if (!rules.find(name))
      rules.add("linalg", name, emitMapped);
    rules.addRelatives(name, "generic fill transpose broadcast add tensor.cast "
                             "tensor.pad tensor.extract_slice tensor.dim");
  }
}

void addLinalgKernels(KernelRules &rules) {
  rules.require(Feature::Linalg, "linalg");
  rules.addAttribute("linalg", "cast", drawCast);
  rules.add("linalg", "generic index", emitGeneric);
  rules.add("linalg", "generalized", emitGeneralized);
  rules.add("linalg", "model", emitModel);
  rules.add("linalg", "map", emitMap);
  rules.add("linalg", "reduce", emitReduce);
  rules.add("linalg", "contract", emitContract);
  rules.add("linalg", "elementwise", emitElementwise);
  rules.add("linalg", "fill", emitFill);
  rules.add("linalg", "fill_rng_2d", emitRandomFill);
  rules.add("linalg", "copy", named(1, element::number, /*converts=*/true));
  rules.add(
      "linalg",
      "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf",
      named(1, element::real));
  rules.add("linalg", "add sub mul div max min", named(2, arithmetic));
  rules.add("linalg", "div_unsigned", named(2, element::integer));
  rules.add("linalg", "powf", named(2, element::real));
  rules.add("linalg", "select", named(3, element::number));
  addLinalgLayoutKernels(rules);
  rules.addTurns("linalg", "generic", 16);
  rules.addTurns("linalg", "generalized reduce pack unpack", 4);
  addRemaining<
#define GET_OP_LIST
#include "mlir/Dialect/Linalg/IR/LinalgStructuredOps.cpp.inc"
      >(rules);
}

} // namespace assay::gen
