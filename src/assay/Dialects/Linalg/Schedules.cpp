// Steps draw what is likely to be sound. ScheduleConditions.cpp has the last
// word, and a step that the transform itself refuses is dropped too.

#include "assay/Dialects/Linalg/Schedules.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using linalg::LinalgOp;
using utils::IteratorType;

namespace assay {

using Sizes = SmallVector<int64_t>;
static constexpr auto list = StepWriter::list;
static constexpr StringLiteral anyOp = StepWriter::anyOp;

static SmallVector<IteratorType> loopsOf(Operation *op) {
  auto tileable = dyn_cast<TilingInterface>(op);
  return tileable ? tileable.getLoopIteratorTypes()
                  : SmallVector<IteratorType>();
}

static bool hasLoops(Operation *op) { return !loopsOf(op).empty(); }

static bool isStructured(Operation *op) {
  return isa<LinalgOp>(op) && hasLoops(op);
}

static bool isOnTensors(Operation *op) {
  return isStructured(op) && cast<LinalgOp>(op).hasPureTensorSemantics();
}

static bool isOnBuffers(Operation *op) {
  return isStructured(op) && cast<LinalgOp>(op).hasPureBufferSemantics();
}

static bool reduces(Operation *op) {
  return isOnTensors(op) && cast<LinalgOp>(op).getNumReductionLoops() > 0;
}

static bool isConvolution(Operation *op) {
  return isa<linalg::ConvolutionOpInterface>(op);
}

static bool isContraction(Operation *op) {
  return reduces(op) && linalg::isaContractionOpInterface(cast<LinalgOp>(op));
}

static Operation *producerOf(Operation *op) {
  for (Value operand : op->getOperands())
    if (auto producer = operand.getDefiningOp<TilingInterface>())
      return producer;
  return nullptr;
}

static int64_t drawSize(Choices &choices) {
  return choices.oneOf({2, 1, 3, 4, 2, 3, 5, 8});
}

/// A size for each loop, or 0 to leave it; `only` loops of one kind get one.
static Sizes drawSizes(Operation *op, Choices &choices,
                       std::optional<IteratorType> only = {}) {
  SmallVector<IteratorType> loops = loopsOf(op);
  Sizes sizes(loops.size());
  auto eligible =
      llvm::filter_to_vector(llvm::seq(loops.size()), [&](size_t loop) {
        return !only || loops[loop] == only;
      });
  for (size_t loop : eligible)
    sizes[loop] = choices.chance(55) ? drawSize(choices) : 0;
  if (!eligible.empty())
    sizes[choices.among(eligible)] = drawSize(choices);
  return sizes;
}

static unsigned countTiled(ArrayRef<int64_t> sizes) {
  return sizes.size() - llvm::count(sizes, 0);
}

static void tile(Operation *op, StepWriter &writer) {
  Sizes sizes = drawSizes(op, writer.choices);
  std::string rest = "tile_sizes " + list(sizes);
  if (writer.choices.chance(30))
    rest += " interchange = " + list(writer.permutation(sizes.size()));
  writer.apply("structured.tile_using_for", op, rest, 1 + countTiled(sizes));
}

/// Gives the tiled op and the loop.
static std::vector<std::string> tileInParallel(Operation *op,
                                               StepWriter &writer) {
  Sizes sizes = drawSizes(op, writer.choices, IteratorType::parallel);
  return writer.apply(
      "structured.tile_using_forall", op,
      writer.choices.oneOf({"tile_sizes ", "num_threads "}) + list(sizes), 2);
}

static void tileReduction(Operation *op, StepWriter &writer) {
  Sizes sizes = drawSizes(op, writer.choices, IteratorType::reduction);
  unsigned results = op->getNumResults() + 3;
  if (writer.choices.chance(50))
    writer.apply("structured.tile_reduction_using_for", op,
                 "by tile_sizes = " + list(sizes), results);
  else
    writer.apply(
        "structured.tile_reduction_using_forall", op,
        writer.choices.oneOf({"by num_threads = ", "by tile_sizes = "}) +
            list(sizes),
        results);
}

static void splitReduction(Operation *op, StepWriter &writer) {
  Choices &choices = writer.choices;
  int64_t factor = choices.oneOf({2, 3, 4});
  int64_t place = choices.below(cast<LinalgOp>(op).getNumParallelLoops() + 1);
  const char *flag =
      choices.oneOf({"", ", inner_parallel", ", use_scaling_algorithm"});
  writer.apply("structured.split_reduction", op,
               "{split_factor = " + Twine(factor) +
                   ", insert_split_dimension = " + Twine(place) + flag + "}",
               4);
}

static void split(Operation *op, StepWriter &writer) {
  int64_t point = drawSize(writer.choices);
  unsigned loop = writer.choices.below(loopsOf(op).size());
  writer.write("structured.split " + writer.select(op) + " after " +
                   Twine(point) + " {dimension = " + Twine(loop) +
                   "} : " + anyOp,
               1);
}

static void tileAndFuse(Operation *op, StepWriter &writer) {
  Choices &choices = writer.choices;
  bool usesForall = choices.chance(25);
  Sizes sizes = usesForall ? drawSizes(op, choices, IteratorType::parallel)
                           : drawSizes(op, choices);
  std::string rest = "tile_sizes " + list(sizes);
  if (choices.chance(30))
    rest += " interchange " + list(writer.permutation(sizes.size()));
  rest += usesForall ? "{use_forall}" : writer.someOf({"apply_cleanup"});
  writer.apply("structured.fuse", op, rest,
               1 + (usesForall ? 1 : countTiled(sizes)));
}

static void fuseIntoLoop(Operation *op, StepWriter &writer) {
  std::string producer = writer.select(producerOf(op));
  std::string loop = tileInParallel(op, writer)[1];
  writer.write("structured.fuse_into_containing_op " + producer + " into " +
                   loop + " : (" + anyOp + ", " + anyOp + ") -> (" + anyOp +
                   ", " + anyOp + ")",
               2);
}

static void interchange(Operation *op, StepWriter &writer) {
  Sizes order = writer.permutation(loopsOf(op).size());
  std::string generic = writer.select(op);
  if (!isa<linalg::GenericOp>(op))
    generic = writer.apply("structured.generalize", generic, "", 1)[0];
  writer.apply("structured.interchange", generic,
               "iterator_interchange = " + list(order), 1);
}

static std::string zerosFor(Operation *op) {
  Builder builder(op);
  SmallVector<Attribute> zeros;
  for (Type type : op->getOperandTypes()) {
    Attribute zero = builder.getZeroAttr(getElementTypeOrSelf(type));
    zeros.push_back(zero ? zero : builder.getUnitAttr());
  }
  std::string text = "padding_values = ";
  llvm::raw_string_ostream(text) << builder.getArrayAttr(zeros);
  return text;
}

static void pad(Operation *op, StepWriter &writer) {
  Choices &choices = writer.choices;
  Sizes sizes = drawSizes(op, choices), loops, multiples, flags;
  if (choices.chance(25)) {
    writer.apply("structured.pad_tiling_interface", op,
                 "to padding_sizes " + list(sizes) + " pad_to_multiple_of {" +
                     zerosFor(op) + "}",
                 2);
    return;
  }
  for (auto [loop, size] : llvm::enumerate(sizes))
    if (size > 0) {
      loops.push_back(loop);
      multiples.push_back(size);
    }
  while (flags.size() < op->getNumOperands())
    flags.push_back(choices.chance(40));
  std::string rest =
      choices.chance(60) ? "pad_to_multiple_of " + list(multiples) : "";
  rest += " {" + zerosFor(op) + ", padding_dimensions = " + list(loops) +
          ", nofold_flags = " + list(flags) + ", copy_back_op = \"";
  rest += choices.oneOf(
      {"none", "linalg.copy", "bufferization.materialize_in_destination"});
  writer.apply("structured.pad", op, rest + "\"}", 3);
}

static bool isPadInLoop(Operation *op) {
  return isa<tensor::PadOp>(op) && isa<LoopLikeOpInterface>(op->getParentOp());
}

static void hoistPad(Operation *op, StepWriter &writer) {
  std::string rest =
      "by " + std::to_string(writer.choices.between(1, 2)) + " loops";
  int64_t rank = cast<tensor::PadOp>(op).getType().getRank();
  if (writer.choices.chance(30))
    rest += ", transpose by " + list(writer.permutation(rank));
  writer.apply("structured.hoist_pad", op, rest, 1);
}

static void pack(Operation *op, StepWriter &writer) {
  writer.apply("structured.pack", op,
               "packed_sizes = " + list(drawSizes(op, writer.choices)), 1);
}

static void packGreedily(Operation *op, StepWriter &writer) {
  Sizes sizes(3);
  for (int64_t &size : sizes)
    size = drawSize(writer.choices);
  writer.apply("structured.pack_greedily", op,
               "matmul_packed_sizes = " + list(sizes) +
                   " matmul_inner_dims_order = " + list(writer.permutation(3)),
               1);
}

static bool feedsOneOp(Operation *op) {
  return isa<linalg::PackOp>(op) && op->hasOneUse() &&
         isa<LinalgOp>(*op->user_begin());
}

static void transposePack(Operation *op, StepWriter &writer) {
  auto packing = cast<linalg::PackOp>(op);
  std::string outer = list(writer.permutation(packing.getSourceRank()));
  std::string inner =
      list(writer.permutation(packing.getInnerDimsPos().size()));
  std::string own = writer.select(op), user = writer.select(*op->user_begin());
  writer.write("structured.pack_transpose " + own + " with_compute_op(" + user +
                   ") outer_perm = " + outer + " inner_perm = " + inner +
                   " : (" + anyOp + ", " + anyOp + ") -> (" + anyOp + ", " +
                   anyOp + ", " + anyOp + ")",
               3);
}

static void lowerPacking(Operation *op, StepWriter &writer) {
  bool packs = isa<linalg::PackOp>(op);
  SmallVector<StringRef> made = {"tensor.pad", "tensor.expand_shape",
                                 "linalg.transpose"};
  if (!packs)
    made = {"tensor.empty", "linalg.transpose", "tensor.collapse_shape",
            "tensor.extract_slice"};
  std::string flag =
      writer.someOf({packs ? "lowerPadLikeWithInsertSlice = false"
                           : "lowerUnpadLikeWithExtractSlice = false"});
  std::string type = StepWriter::typeOf(op->getName().getStringRef());
  writer.write(
      "structured.lower_" + op->getName().stripDialect() + " " +
          writer.select(op, type) + " " + flag + " : (" + type + ") -> (" +
          llvm::join(llvm::map_to_vector(made, StepWriter::typeOf), ", ") + ")",
      made.size());
}

/// The most that `dim` of `value` can be; 1 if that is not known.
static int64_t boundOf(Value value, unsigned dim) {
  FailureOr<int64_t> bound = ValueBoundsConstraintSet::computeConstantBound(
      presburger::BoundType::UB, {value, dim}, nullptr, /*closedUB=*/true);
  return succeeded(bound) ? std::max<int64_t>(*bound, 1) : 1;
}

/// The least vector sizes that cover `op`.
static Sizes coverOf(Operation *op) {
  auto structured = dyn_cast<LinalgOp>(op);
  if (!structured) {
    Value packed =
        isa<linalg::UnPackOp>(op) ? op->getOperand(0) : op->getResult(0);
    return Sizes(cast<ShapedType>(packed.getType()).getShape());
  }
  Sizes sizes(structured.getNumLoops(), 1);
  for (auto [loop, size] : llvm::enumerate(sizes)) {
    Value operand;
    unsigned dim = 0;
    if (succeeded(
            structured.mapIterationSpaceDimToOperandDim(loop, operand, dim)))
      size = boundOf(operand, dim);
  }
  return sizes;
}

static bool isVectorizable(Operation *op) {
  return isa<LinalgOp>(op) ||
         (isa<tensor::PadOp, linalg::PackOp, linalg::UnPackOp>(op) &&
          op->getNumResults() == 1);
}

static size_t innerTilesOf(Operation *op) {
  if (auto packing = dyn_cast<linalg::PackOp>(op))
    return packing.getInnerDimsPos().size();
  auto unpacking = dyn_cast<linalg::UnPackOp>(op);
  return unpacking ? unpacking.getInnerDimsPos().size() : 0;
}

// Sizes beyond the shape make masks. Those of inner tiles are part of a layout.
static void vectorize(Operation *op, StepWriter &writer) {
  Sizes sizes = coverOf(op);
  size_t loose = sizes.size() - innerTilesOf(op);
  for (int64_t &size : MutableArrayRef(sizes).take_front(loose))
    size = std::max<int64_t>(size, 1) + writer.choices.oneOf({0, 0, 1, 3});
  bool givesSizes = !sizes.empty() && !writer.choices.chance(35);
  std::string rest = givesSizes ? "vector_sizes " + list(sizes) : "";
  rest += writer.someOf({"vectorize_nd_extract", "create_named_contraction"});
  writer.apply("structured.vectorize", op, rest, 0);
}

static void vectorizeAll(Operation *op, StepWriter &writer) {
  writer.apply(
      "structured.vectorize_children_and_apply_patterns",
      op->getParentOfType<FunctionOpInterface>(),
      writer.someOf({"vectorize_padding", "vectorize_nd_extract",
                     "flatten_1d_depthwise_conv",
                     "fold_type_extensions_into_contract",
                     "disable_multi_reduction_to_contract_patterns",
                     "disable_transfer_permutation_map_lowering_patterns"}),
      1);
}

static void addLoopSteps(Schedules &schedules) {
  auto hasProducer = [](Operation *op) {
    return hasLoops(op) && producerOf(op);
  };
  schedules.add({hasLoops, tile, 14});
  schedules.add({hasLoops, tileInParallel, 5});
  schedules.add({reduces, tileReduction, 7});
  schedules.add({reduces, splitReduction, 4});
  schedules.add({isStructured, split, 3});
  schedules.add({hasProducer, tileAndFuse, 10});
  schedules.add({hasProducer, fuseIntoLoop, 6});
  schedules.add({isStructured, interchange, 3});
  schedules.addPlain(isOnBuffers, "structured.convert_to_loops", 1, 3);
  schedules.addPlain(isOnBuffers, "structured.promote", 1, 2);
  schedules.addPlain(isStructured, "structured.scalarize", 1, 1);
}

static void addLayoutSteps(Schedules &schedules) {
  schedules.add({isOnTensors, pad, 7});
  schedules.add({isPadInLoop, hoistPad, 12});
  schedules.add({isOnTensors, pack, 5});
  schedules.add({isContraction, packGreedily, 3});
  schedules.add({feedsOneOp, transposePack, 5});
  schedules.add(
      {llvm::IsaPred<linalg::PackOp, linalg::UnPackOp>, lowerPacking, 8});
  schedules.add({isVectorizable, vectorize, 12});
  schedules.add({isVectorizable, vectorizeAll, 5});
}

static void addRewrites(Schedules &schedules) {
  schedules.addPlain(isStructured, "structured.generalize", 1, 2);
  schedules.addPlain(llvm::IsaPred<linalg::GenericOp>, "structured.specialize",
                     1, 2);
  schedules.addPlain(isStructured, "structured.flatten_elementwise", 1, 1);
  schedules.addPlain(isConvolution, "structured.decompose", 1, 6);
  schedules.addPlain(isConvolution, "structured.convert_conv2d_to_img2col", 2,
                     5);
  schedules.addPlain(isConvolution, "structured.transpose_conv2d", 1, 2);
  schedules.addPlain(llvm::IsaPred<linalg::AggregatedOpInterface>,
                     "structured.decompose_interface", 1, 8);
  schedules.addPlain(llvm::IsaPred<linalg::MatmulOp, linalg::BatchMatmulOp>,
                     "structured.transpose_matmul", 1, 3);
  schedules.addPlain(llvm::IsaPred<linalg::CopyOp>,
                     "structured.linalg_copy_to_memref", 1, 2);
  schedules.addPlain(llvm::IsaPred<tensor::InsertSliceOp>,
                     "structured.insert_slice_to_copy", 1, 1);
  schedules.addPlain(
      llvm::IsaPred<tensor::PadOp, tensor::GenerateOp, tensor::FromElementsOp>,
      "structured.rewrite_in_destination_passing_style", 1, 3);
}

void addLinalgSchedules(Schedules &schedules) {
  addLoopSteps(schedules);
  addLayoutSteps(schedules);
  addRewrites(schedules);
  constexpr StringLiteral packing = "linalg.pack linalg.unpack";
  for (auto [set, ops] : std::initializer_list<std::pair<StringRef, StringRef>>{
           {"linalg.erase_unnecessary_inputs", "linalg.generic"},
           {"linalg.fold_unit_extent_dims_via_reshapes", "linalg.generic"},
           {"linalg.fold_unit_extent_dims_via_slices", "linalg.generic"},
           {"linalg.tiling_canonicalization", "tensor.extract_slice"},
           {"linalg.fold_add_into_dest", "linalg.add"},
           {"linalg.decompose_pad", "tensor.pad"},
           {"linalg.pad_vectorization", "tensor.pad"},
           {"linalg.decompose_pack_unpack", packing},
           {"linalg.fold_pack_unpack_into_empty", packing},
           {"tensor.fold_into_pack_and_unpack", packing}})
    schedules.addPatterns(set, ops);
}

} // namespace assay
