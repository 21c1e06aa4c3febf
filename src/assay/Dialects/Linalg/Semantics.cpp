// Every structured op, through the one interface: a loop nest around its body,
// with operands indexed by its maps.

#include "assay/Dialects/Linalg/Semantics.h"

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Interpreter/AffineCode.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace assay::dialects {

namespace {
/// An operand during one execution.
struct OperandStream {
  AffineMap map;
  const AffineCode *code;
  const Format *format;
  /// Its argument in the body, if the body reads it.
  std::optional<Slot> argument;
  /// One of these is set, unless the operand is a scalar.
  const View *view = nullptr;
  Datum *elements = nullptr;
  Shape shape;
  /// Where positions are linear in the loops: the one at the origin, then how
  /// far each loop moves it. The bounds have then been checked beforehand.
  Shape motion;
  int64_t position = 0;
};

class LoopNest {
public:
  LoopNest(linalg::LinalgOp op, Frame &frame, ArrayRef<AffineMap> maps,
           ArrayRef<AffineCode> codes)
      : op(op), frame(frame), machine(frame.machine), maps(maps), codes(codes),
        body(frame.code.body(op->getRegion(0))) {}

  bool run();

private:
  bool addStream(OpOperand &operand);
  bool findRanges();
  void planMotion(OperandStream &stream);
  bool seek(OperandStream &stream, ArrayRef<int64_t> point);
  bool runPoint(ArrayRef<int64_t> point);

  linalg::LinalgOp op;
  Frame &frame;
  Machine &machine;
  ArrayRef<AffineMap> maps;
  ArrayRef<AffineCode> codes;
  const DecodedBlock &body;
  SmallVector<OperandStream, 4> streams;
  SmallVector<std::pair<Slot, uint64_t>> counters;
  Shape ranges;
};
} // namespace

bool LoopNest::addStream(OpOperand &operand) {
  unsigned number = operand.getOperandNumber();
  Value value = operand.get();
  OperandStream &stream =
      streams.emplace_back(OperandStream{maps[number], &codes[number]});
  if (number < body.arguments.size() &&
      !op.getBlock()->getArgument(number).use_empty())
    stream.argument = body.arguments[number];
  if (isa<MemRefType>(value.getType())) {
    stream.view = frame.view(value);
    stream.format = &frame.elementFormat(value);
    stream.shape = stream.view ? stream.view->sizes : Shape();
    return stream.view;
  }
  if (!isa<TensorType>(value.getType())) {
    if (auto argument = std::exchange(stream.argument, std::nullopt))
      frame[*argument] = frame[value];
    return true;
  }
  const Aggregate *tensor = frame.tensor(value);
  if (tensor && op.isDpsInit(&operand)) {
    Datum &result = frame[op.getTiedOpResult(&operand)] = frame.take(operand);
    tensor = &result.ownAggregate();
  }
  if (tensor) {
    stream.shape = tensor->shape;
    // Only results, which are owned, are written through this.
    stream.elements = const_cast<Datum *>(tensor->elements.data());
  }
  return tensor && machine.reserve(0);
}

bool LoopNest::findRanges() {
  ranges.assign(op.getNumLoops(), -1);
  for (const OperandStream &stream : streams)
    for (auto [expr, size] : llvm::zip(stream.map.getResults(), stream.shape))
      if (auto loop = dyn_cast<AffineDimExpr>(expr)) {
        int64_t &range = ranges[loop.getPosition()];
        if (range >= 0 && range != size)
          return machine.undefined(Hazard::SizeMismatch,
                                   "operands disagree on the size of loop " +
                                       Twine(loop.getPosition()));
        range = size;
      }
  return !llvm::is_contained(ranges, -1) ||
         machine.unsupported("a linalg loop that no operand sizes");
}

static int64_t positionOf(const OperandStream &stream,
                          ArrayRef<int64_t> indices) {
  if (stream.view)
    return stream.view->position(indices);
  int64_t position = 0;
  for (auto [index, size] : llvm::zip(indices, stream.shape))
    position = position * size + index;
  return position;
}

void LoopNest::planMotion(OperandStream &stream) {
  if (!stream.code->isLinear() || (stream.view && stream.view->layout))
    return;
  auto box = stream.code->boundingBox(ranges, {});
  if (!box || !llvm::equal(*box, stream.shape, std::less_equal<>()))
    return; // `seek` will find the culprit.
  for (size_t loop = 0; loop <= ranges.size(); ++loop) {
    Shape point(ranges.size(), 0), indices;
    if (loop > 0)
      point[loop - 1] = 1;
    stream.code->evaluate(point, indices);
    stream.motion.push_back(positionOf(stream, indices) -
                            (loop > 0 ? stream.motion[0] : 0));
  }
}

bool LoopNest::seek(OperandStream &stream, ArrayRef<int64_t> point) {
  if (!stream.motion.empty()) {
    stream.position = stream.motion[0];
    for (size_t loop = 0; loop < point.size(); ++loop)
      stream.position += point[loop] * stream.motion[loop + 1];
    return true;
  }
  Shape indices;
  if (!stream.code->evaluate(point, indices) ||
      !linearize(indices, stream.shape))
    return outOfBounds(machine, indices, stream.shape);
  stream.position = positionOf(stream, indices);
  return true;
}

static uint64_t addressOf(const OperandStream &stream) {
  return stream.view->aligned + stream.position * stream.format->size;
}

bool LoopNest::runPoint(ArrayRef<int64_t> point) {
  for (auto [slot, loop] : counters)
    frame[slot].bits = point[loop];
  for (OperandStream &stream : streams) {
    if (!seek(stream, point))
      return false;
    if (stream.argument && !stream.view)
      frame[*stream.argument] = stream.elements[stream.position];
    else if (stream.argument && !machine.load(addressOf(stream), *stream.format,
                                              frame[*stream.argument]))
      return false;
  }
  if (!frame.run(body))
    return false;
  OperandStream *output = streams.end() - body.yielded.size();
  for (Slot value : body.yielded) {
    if (!output->view)
      output->elements[output->position] = frame[value];
    else if (!machine.store(addressOf(*output), *output->format, frame[value]))
      return false;
    ++output;
  }
  return true;
}

bool LoopNest::run() {
  for (OpOperand &operand : op->getOpOperands())
    if (!addStream(operand))
      return false;
  if (!findRanges())
    return false;
  // A nest that is far too large fails at once.
  uint64_t points = elementCount(ranges).value_or(INT64_MAX);
  if (!machine.canSpend(
          llvm::SaturatingMultiply(points, body.instructions.size() + 1)))
    return false;
  // As loops, an empty nest still counts through its other ranges.
  if (points == 0) {
    Shape others(ranges);
    llvm::erase(others, 0);
    return machine.spend(elementCount(others).value_or(INT64_MAX));
  }
  for (OperandStream &stream : streams)
    planMotion(stream);
  op->walk([&](linalg::IndexOp index) {
    if (index->getParentOfType<linalg::LinalgOp>() == op)
      counters.emplace_back(frame.code[index.getResult()], index.getDim());
  });
  return forEachIndex(ranges,
                      [&](ArrayRef<int64_t> point) { return runPoint(point); });
}

static Step decodeStructured(Operation *op, Decoder &) {
  auto structured = cast<linalg::LinalgOp>(op);
  SmallVector<AffineMap> maps = structured.getIndexingMapsArray();
  std::vector<AffineCode> codes(maps.begin(), maps.end());
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<VectorType>))
    return Decoder::unsupported(op, "a vector operand");
  // The order of a reduction's terms is open, and so is fusing its products.
  bool reduces = structured.getNumReductionLoops() > 0;
  return [=](Frame &frame) {
    Roundings::OpenScope anyOrder(frame.machine.roundings, reduces);
    return LoopNest(structured, frame, maps, codes).run();
  };
}

void addLinalgSemantics(Semantics &table) {
  table.addFamily("linalg.* (structured ops)",
                  [](Operation *op) { return isa<linalg::LinalgOp>(op); },
                  decodeStructured,
                  // All of these show in the op's maps, iterators and body.
                  {.modelled = "indexing_maps iterator_types dimensions "
                               "permutation strides dilations cast kind",
                   .ignored = "doc library_call"});
  // The nest around it sets its result.
  table.add<linalg::IndexOp>(decodeNothing, {.modelled = "dim"});
}

} // namespace assay::dialects
