#include "assay/Dialects/Common/ElementAccess.h"

#include "assay/Interpreter/Tracker.h"

using namespace mlir;

namespace assay::dialects {

bool locateElement(Frame &frame, Value memref, ArrayRef<int64_t> indices,
                   uint64_t &address) {
  const View *view = frame.view(memref);
  return view && locate(frame.machine, *view, indices,
                        frame.elementFormat(memref), address);
}

bool touch(Frame &frame, Value memref, ArrayRef<int64_t> indices) {
  uint64_t address = 0;
  Datum ignored;
  return locateElement(frame, memref, indices, address) &&
         frame.machine.load(address, frame.elementFormat(memref), ignored);
}

static int64_t memorySpace(Value memref) {
  auto space = dyn_cast_if_present<IntegerAttr>(
      cast<BaseMemRefType>(memref.getType()).getMemorySpace());
  return space ? space.getValue().getSExtValue() : 0;
}

// A transfer completes at once. Its stride applies to the slower side, which
// is the one with the lower memory space.
bool runTransfer(const DmaTransfer &transfer, Frame &frame) {
  Machine &machine = frame.machine;
  SmallVector<Value> numbers = {transfer.count};
  if (transfer.stride)
    numbers.append({transfer.stride, transfer.perStride});
  Shape values;
  uint64_t from = 0, to = 0;
  if (!frame.indices(frame.code[numbers], values) ||
      !locateElement(frame, transfer.source, transfer.sourceIndices, from) ||
      !locateElement(frame, transfer.target, transfer.targetIndices, to) ||
      !touch(frame, transfer.tag, transfer.tagIndices))
    return false;
  int64_t count = values[0], run = values.back();
  if (count < 0 || (count > 0 && run <= 0))
    return machine.undefined(Hazard::BadStep, "DMA count is not positive");
  uint64_t size = frame.elementFormat(transfer.source).size;
  uint64_t stride = transfer.stride ? values[1] : run;
  bool sourceIsStrided =
      memorySpace(transfer.source) <= memorySpace(transfer.target);
  for (int64_t done = 0; done < count; done += std::min(run, count - done)) {
    if (!machine.spend(1) ||
        !machine.copy(to, from,
                      llvm::SaturatingMultiply<uint64_t>(
                          std::min(run, count - done), size),
                      true))
      return false;
    from += (sourceIsStrided ? stride : run) * size;
    to += (sourceIsStrided ? run : stride) * size;
  }
  return true;
}

// What lies past the end of a row is the target's business. Like the lowering,
// this goes on into the next row, as far as the allocation does.
bool accessVector(Frame &frame, Value memref, ArrayRef<int64_t> indices,
                  Datum &vector, bool isStore, const Aggregate *mask,
                  uint64_t alignment) {
  Machine &machine = frame.machine;
  const View *view = frame.view(memref);
  const Format &format = frame.elementFormat(memref);
  uint64_t address = 0;
  if (!view)
    return false;
  if (mask)
    llvm::for_each(mask->elements, notice);
  bool isIdle =
      mask && llvm::none_of(mask->elements, std::mem_fn(&Datum::bits));
  uint64_t start = view->aligned + view->position(indices) * format.size;
  if (!isIdle && !machine.checkPromisedAlignment(start, alignment))
    return false;
  if (format.kind == Format::Sequence)
    return locate(machine, *view, indices, format, address) &&
           loadOrStore(machine, address, format, vector, isStore);
  Aggregate &lanes = vector.ownAggregate();
  size_t next = 0;
  return machine.spend(lanes.elements.size()) &&
         forEachIndex(lanes.shape, [&](ArrayRef<int64_t> offsets) {
           size_t lane = next++;
           if (mask && !machine.steer(mask->elements[lane], "a mask"))
             return false;
           if (mask && !mask->elements[lane].bits)
             return true;
           Shape at(indices);
           for (auto [index, offset] :
                llvm::zip(llvm::reverse(at), llvm::reverse(offsets)))
             index = uint64_t(index) + offset; // An address wraps.
           return loadOrStore(machine,
                              view->aligned + view->position(at) * format.size,
                              format, lanes.elements[lane], isStore);
         });
}

std::optional<Datum> readShaped(Frame &frame, Value shaped) {
  if (isa<TensorType>(shaped.getType()))
    return frame.tensor(shaped) ? std::optional(frame[shaped]) : std::nullopt;
  const View *view = frame.view(shaped);
  if (!view)
    return std::nullopt;
  return readBuffer(frame.machine, *view, frame.elementFormat(shaped));
}

const Shape *shapeOf(Frame &frame, Value shaped) {
  if (isa<TensorType>(shaped.getType())) {
    const Aggregate *tensor = frame.tensor(shaped);
    return tensor ? &tensor->shape : nullptr;
  }
  const View *view = frame.view(shaped);
  return view ? &view->sizes : nullptr;
}

bool giveInDestination(Operation *op, Frame &frame, Value destination,
                       Datum tensor) {
  if (isa<TensorType>(destination.getType()))
    return frame.set(op->getResult(0), std::move(tensor));
  const View *view = frame.view(destination);
  return view && writeBuffer(frame.machine, *view,
                             frame.elementFormat(destination), tensor);
}

bool shapesDisagree(Machine &machine, ArrayRef<int64_t> expected,
                    ArrayRef<int64_t> actual) {
  return machine.undefined(
      Hazard::SizeMismatch,
      "operands disagree on their shape: " + formatIndices(expected) + " and " +
          formatIndices(actual));
}

} // namespace assay::dialects
