#include "assay/Execute/Model/HostCall.h"

#include "assay/Interpreter/AffineCode.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;

namespace assay {

static constexpr size_t pointerBytes = sizeof(void *);

char *allocateFilled(uint64_t size, uint8_t fill) {
  constexpr uint64_t margin = 1024;
  uint64_t whole = llvm::alignTo(size, margin) + 2 * margin;
  void *memory = std::aligned_alloc(margin, whole);
  if (!memory)
    llvm::report_bad_alloc_error("out of memory");
  return static_cast<char *>(std::memset(memory, fill, whole)) + margin;
}

static int64_t readInteger(const char *address, unsigned width) {
  uint64_t value = 0;
  std::memcpy(&value, address, llvm::divideCeil(width, 8));
  return llvm::SignExtend64(value, width);
}

/// Visits the runs of memory that hold the elements of `view`, in their order.
static void forEachRun(const View &view, uint64_t elementBytes,
                       function_ref<void(char *, size_t)> visit) {
  char *base = reinterpret_cast<char *>(view.aligned);
  if (!view.layout && view.strides == rowMajorStrides(view.sizes))
    return visit(base + view.offset * elementBytes,
                 *elementCount(view.sizes) * elementBytes);
  forEachIndex(view.sizes, [&](ArrayRef<int64_t> indices) {
    visit(base + view.position(indices) * elementBytes, elementBytes);
    return true;
  });
}

static Array readView(const View &view, const ArrayType &type) {
  if (!elementCount(view.sizes))
    llvm::report_fatal_error("a buffer has a negative size");
  Array array = type.make(view.sizes);
  char *next = array.bytes.data();
  forEachRun(view, type.elementBytes(), [&](char *run, size_t size) {
    next = std::copy_n(run, size, next);
  });
  return array;
}

static View viewOfDescriptor(const char *descriptor, int64_t rank,
                             unsigned indexWidth) {
  auto field = [&](int64_t position) {
    return readInteger(
        descriptor + 2 * pointerBytes + position * indexWidth / 8, indexWidth);
  };
  View view;
  view.aligned = readInteger(descriptor + pointerBytes, 64);
  view.offset = field(0);
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    view.sizes.push_back(field(1 + dimension));
    view.strides.push_back(field(1 + rank + dimension));
  }
  return view;
}

Array readDescriptor(const char *descriptor, int64_t rank,
                     const ArrayType &type) {
  return readView(viewOfDescriptor(descriptor, rank, 64), type);
}

/// A view of `type` without memory. What the layout leaves open is dense.
static View layOut(BaseMemRefType type, ArrayRef<int64_t> sizes) {
  View view;
  view.sizes = Shape(sizes);
  view.strides = rowMajorStrides(sizes);
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked || ranked.getLayout().isIdentity())
    return view;
  auto [strides, offset] = ranked.getStridesAndOffset();
  view.offset = ShapedType::isDynamic(offset) ? 0 : offset;
  int64_t span = 1;
  for (size_t dimension = sizes.size(); dimension-- > 0;) {
    view.strides[dimension] =
        ShapedType::isDynamic(strides[dimension]) ? span : strides[dimension];
    span = std::max(span, std::abs(view.strides[dimension]) * sizes[dimension]);
  }
  return view;
}

/// Gives `view` memory for every element that it can reach.
static void allocate(View &view, uint64_t elementBytes, uint8_t fill) {
  int64_t first = std::min<int64_t>(view.offset, 0),
          last = std::max<int64_t>(view.offset, 0);
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    (stride < 0 ? first : last) += stride * std::max<int64_t>(size - 1, 0);
  char *memory = allocateFilled((last - first + 1) * elementBytes, fill);
  view.aligned = reinterpret_cast<uint64_t>(memory - first * elementBytes);
  // A function may free a buffer that it is given.
  view.allocated = reinterpret_cast<uint64_t>(std::aligned_alloc(128, 128));
}

static std::shared_ptr<AffineCode> layoutOf(const Passage &passage) {
  return std::make_shared<AffineCode>(
      cast<MemRefType>(passage.original).getLayout().getAffineMap());
}

/// `buffer` as the original would index it.
static View asOriginal(View buffer, const Passage &passage,
                       ArrayRef<int64_t> sizes) {
  if (passage.isNormalized) {
    buffer.layout = layoutOf(passage);
    buffer.sizes = Shape(sizes);
  }
  return buffer;
}

std::string findHostObstacle(const Bridge &bridge) {
  for (const Passage &passage :
       llvm::concat<const Passage>(bridge.arguments, bridge.results)) {
    auto buffer = dyn_cast<MemRefType>(passage.original);
    bool hasUnknownLayout =
        passage.isNormalized &&
        !(buffer.hasStaticShape() &&
          layoutOf(passage)->boundingBox(buffer.getShape(), {}));
    if (!ArrayType::of(passage.original) || hasUnknownLayout)
      return "pass a value of type " + llvm::to_string(passage.original);
    if (passage.isMerged && buffer)
      return "pass buffers that have been merged";
  }
  return "";
}

char *HostCall::slotFor(unsigned position) {
  char *slot = allocateFilled(formats[bridge.argumentTypes[position]].size, 0);
  pointers[position] = slot;
  return slot;
}

void HostCall::passBuffer(const Passage &passage, const View &buffer) {
  SmallVector<uint64_t> fields = {buffer.allocated, buffer.aligned,
                                  static_cast<uint64_t>(buffer.offset)};
  llvm::append_range(fields, buffer.sizes);
  llvm::append_range(fields, buffer.strides);
  if (passage.form == Passage::BarePointer) {
    fields = {buffer.aligned};
  } else if (!passage.buffer.hasRank()) {
    char *descriptor = allocateFilled(fields.size() * sizeof fields[0], 0),
         *next = descriptor;
    for (auto [position, field] : llvm::enumerate(fields))
      next = std::copy_n(reinterpret_cast<char *>(&field),
                         position < 2 ? pointerBytes : passage.indexWidth / 8,
                         next);
    fields = {buffer.sizes.size(), reinterpret_cast<uint64_t>(descriptor)};
  }
  for (auto [position, field] : llvm::enumerate(fields))
    std::memcpy(slotFor(passage.first + position), &field, sizeof field);
}

void HostCall::pass(const Passage &passage, const Array &array,
                    bool isInitialized) {
  if (passage.form == Passage::Dropped || passage.isMerged)
    return;
  if (passage.form == Passage::Value) {
    llvm::copy(array.bytes, slotFor(passage.first));
    return;
  }
  ArrayType type = *ArrayType::of(passage.original);
  ArrayRef<int64_t> sizes = type.sizesOf(array);
  View buffer =
      layOut(passage.buffer, passage.isNormalized
                                 ? *layoutOf(passage)->boundingBox(sizes, {})
                                 : Shape(sizes));
  allocate(buffer, type.elementBytes(), fill);
  passBuffer(passage, buffer);
  const View &view =
      views.emplace(passage.first, asOriginal(buffer, passage, sizes))
          .first->second;
  const char *next = array.bytes.data();
  if (isInitialized)
    forEachRun(view, type.elementBytes(), [&](char *run, size_t size) {
      std::copy_n(std::exchange(next, next + size), size, run);
    });
}

Shape HostCall::sizesOfResult(size_t position) const {
  ArrayType type = *ArrayType::of(bridge.results[position].original);
  return expected ? Shape(type.sizesOf((*expected)[position]))
                  : type.outer.value_or(Shape());
}

HostCall::HostCall(const Bridge &bridge, const Arrays &inputs,
                   const Arrays *expected, uint8_t fill)
    : bridge(bridge), inputs(inputs), expected(expected), fill(fill),
      pointers(bridge.argumentTypes.size()) {
  for (auto [passage, input] : llvm::zip(bridge.arguments, inputs))
    pass(passage, input, /*isInitialized=*/true);
  for (auto [position, passage] : llvm::enumerate(bridge.results))
    if (passage.isOut)
      pass(passage,
           ArrayType::of(passage.original)->make(sizesOfResult(position)),
           /*isInitialized=*/false);
  for (Type type : FunctionOpInterface(bridge.function).getResultTypes()) {
    returned = type;
    pointers.push_back(allocateFilled(formats[type].size, 0));
  }
}

Array HostCall::readReturned(const Passage &passage, ArrayRef<int64_t> sizes) {
  const char *address = static_cast<char *>(pointers.back());
  if (bridge.resultTypes[passage.first] != returned)
    address += formats[returned].offsetOf(passage.first);
  ArrayType type = *ArrayType::of(passage.original);
  if (passage.form == Passage::Value) {
    Array value = type.make({});
    std::copy_n(address, value.bytes.size(), value.bytes.data());
    if (passage.original.isIndex())
      value.setBits(0, readInteger(address, passage.indexWidth));
    return value;
  }
  if (passage.form == Passage::BarePointer) {
    View view = layOut(passage.buffer, passage.buffer.getShape());
    view.aligned = readInteger(address, 64);
    return readView(view, type);
  }
  int64_t rank = passage.buffer.hasRank()
                     ? passage.buffer.getRank()
                     : readInteger(address, passage.indexWidth);
  if (!passage.buffer.hasRank())
    address =
        reinterpret_cast<const char *>(readInteger(address + pointerBytes, 64));
  return readView(
      asOriginal(viewOfDescriptor(address, rank, passage.indexWidth), passage,
                 sizes),
      type);
}

Arrays HostCall::readOutputs() {
  Arrays outputs;
  for (auto [position, passage] : llvm::enumerate(bridge.results)) {
    if (passage.form == Passage::Dropped)
      outputs.push_back((*expected)[position]);
    else if (passage.isOut)
      outputs.push_back(
          readView(views.at(passage.first), *ArrayType::of(passage.original)));
    else
      outputs.push_back(readReturned(passage, sizesOfResult(position)));
  }
  for (auto [passage, input] : llvm::zip(bridge.arguments, inputs))
    if (isa<BaseMemRefType>(passage.original))
      outputs.push_back(passage.form == Passage::Dropped
                            ? input
                            : readView(views.at(passage.first),
                                       *ArrayType::of(passage.original)));
  return outputs;
}

} // namespace assay
