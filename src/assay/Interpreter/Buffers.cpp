#include "assay/Interpreter/Buffers.h"

#include "assay/Interpreter/AffineCode.h"
#include "assay/Interpreter/Tracker.h"

#include <set>

using namespace mlir;

namespace assay {

/// Whether each dimension steps over all of those with smaller strides.
static bool isNested(const View &view) {
  SmallVector<std::pair<uint64_t, int64_t>, 4> dims;
  for (auto [stride, size] : llvm::zip(view.strides, view.sizes))
    if (size > 1)
      dims.emplace_back(llvm::AbsoluteValue(stride), size);
  llvm::sort(dims);
  uint64_t span = 1;
  for (auto [stride, size] : dims) {
    if (stride < span)
      return false;
    span += stride * (size - 1);
  }
  return true;
}

/// Makes each stride that is dynamic in `given` step over all that is static,
/// and over the dynamic ones after it.
static void spreadStrides(View &view, ArrayRef<int64_t> given) {
  uint64_t span = 1;
  for (auto [stride, size] : llvm::zip(given, view.sizes))
    if (ShapedType::isStatic(stride) && size > 1)
      span += llvm::AbsoluteValue(stride) * (size - 1);
  for (size_t dim = given.size(); dim-- > 0;)
    if (ShapedType::isDynamic(given[dim])) {
      view.strides[dim] = static_cast<int64_t>(span);
      span *= std::max<int64_t>(view.sizes[dim], 1);
    }
}

/// Fills in the strides and the offset of a strided `view`. Without `symbols`,
/// dynamic strides are chosen so that they make no elements overlap.
static void applyStridedLayout(View &view, MemRefType type,
                               ArrayRef<int64_t> symbols) {
  bool isFree = symbols.empty();
  if (auto map = dyn_cast<AffineMapAttr>(type.getLayout()); map && !isFree) {
    AffineCode code(map.getValue());
    Shape point(view.sizes.size(), 0), values;
    point.append(symbols.begin(), symbols.end());
    point.resize(map.getValue().getNumInputs(), 1);
    code.evaluate(point, values);
    for (size_t dim = 0; dim < view.sizes.size(); ++dim) {
      point[dim] = 1;
      code.evaluate(point, values);
      point[dim] = 0;
      view.strides[dim] = values.back() - values.front();
    }
    view.offset = values.front();
    return;
  }
  auto [strides, offset] = type.getStridesAndOffset();
  auto resolve = [&](int64_t given, int64_t dense) {
    if (!ShapedType::isDynamic(given))
      return given;
    return symbols.empty() ? dense : symbols.consume_front();
  };
  view.offset = resolve(offset, 0);
  for (auto [stride, given] : llvm::zip(view.strides, strides))
    stride = resolve(given, stride);
  if (isFree && !isNested(view))
    spreadStrides(view, strides);
}

std::optional<View> layOut(Machine &machine, MemRefType type,
                           ArrayRef<int64_t> sizes, ArrayRef<int64_t> symbols) {
  if (llvm::any_of(sizes, [](int64_t size) { return size < 0; })) {
    machine.undefined(Hazard::NegativeSize,
                      "negative size in " + formatIndices(sizes));
    return std::nullopt;
  }
  View view;
  view.sizes.assign(sizes.begin(), sizes.end());
  view.strides = rowMajorStrides(sizes);
  if (type.getLayout().isIdentity())
    return view;
  // MLIR simplifies a map anew each time that it is asked for the strides.
  constexpr uint64_t stepsForMap = 200;
  if (isa<AffineMapAttr>(type.getLayout()) && !machine.spend(stepsForMap))
    return std::nullopt;
  if (type.isStrided()) {
    applyStridedLayout(view, type, symbols);
    return view;
  }
  AffineMap map = type.getLayout().getAffineMap();
  view.layout = std::make_shared<AffineCode>(map);
  view.symbols.assign(symbols.begin(), symbols.end());
  view.symbols.resize(map.getNumSymbols(), 1);
  auto box = view.layout->boundingBox(sizes, view.symbols);
  if (!box) {
    machine.unsupported("a layout that may give negative indices");
    return std::nullopt;
  }
  view.strides = rowMajorStrides(*box);
  return view;
}

/// The positions [first, end) that a view's memory must span. They start at 0
/// or below, and saturate.
static std::pair<int64_t, int64_t> footprint(const View &view) {
  constexpr double most = 0x1p60;
  if (view.layout)
    return {0, elementCount(*view.layout->boundingBox(view.sizes, view.symbols))
                   .value_or(most)};
  if (llvm::is_contained(view.sizes, 0))
    return {0, 0};
  double low = view.offset, high = view.offset;
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    (stride < 0 ? low : high) += static_cast<double>(size - 1) * stride;
  return {std::clamp(low, -most, 0.0), std::clamp(high + 1, 0.0, most)};
}

std::optional<View> allocateBuffer(Machine &machine, MemRefType type,
                                   ArrayRef<int64_t> sizes,
                                   ArrayRef<int64_t> symbols,
                                   uint64_t alignment, Allocation::Kind kind,
                                   Operation *origin) {
  auto view = layOut(machine, type, sizes, symbols);
  if (!view)
    return std::nullopt;
  const Format &element = machine.program.formats[type.getElementType()];
  auto [first, end] = footprint(*view);
  // The alignment is that of the aligned pointer, which negative strides
  // put after some of the elements.
  uint64_t lead = -first * element.size;
  uint64_t padding = alignment > 1 ? -lead % alignment : 0;
  auto address = machine.allocate(
      llvm::SaturatingMultiplyAdd<uint64_t>(end - first, element.size, padding),
      std::max(alignment, element.alignment), kind, origin);
  if (!address)
    return std::nullopt;
  view->allocated = *address;
  view->aligned = *address + padding + lead;
  return view;
}

std::optional<View> allocateAnyBuffer(Machine &machine, BaseMemRefType type,
                                      ArrayRef<int64_t> sizes,
                                      Allocation::Kind kind,
                                      Operation *origin) {
  constexpr uint64_t pageAlignment = 4096;
  return allocateAnyBuffer(machine, type, sizes, pageAlignment, kind, origin);
}

std::optional<View> allocateAnyBuffer(Machine &machine, BaseMemRefType type,
                                      ArrayRef<int64_t> sizes,
                                      uint64_t alignment, Allocation::Kind kind,
                                      Operation *origin) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    ranked = MemRefType::get(Shape(sizes.size(), ShapedType::kDynamic),
                             type.getElementType());
  return allocateBuffer(machine, ranked, sizes, {}, alignment, kind, origin);
}

bool locate(Machine &machine, const View &view, ArrayRef<int64_t> indices,
            const Format &element, uint64_t &address) {
  // Not every verifier counts them.
  if (indices.size() != view.sizes.size())
    return machine.undefined(Hazard::OutOfBounds,
                             "out of bounds: not one index for each dimension");
  uint64_t position = view.offset;
  for (size_t dim = 0; dim < indices.size(); ++dim) {
    if (indices[dim] < 0 || indices[dim] >= view.sizes[dim])
      return machine.undefined(
          Hazard::OutOfBounds,
          "out of bounds: index " + formatIndices(indices) + " in sizes " +
              formatIndices(view.sizes),
          machine.memory.find(machine.memory.resolve(view.aligned)));
    if (!view.layout)
      position += static_cast<uint64_t>(indices[dim]) * view.strides[dim];
  }
  if (view.layout)
    position = view.position(indices);
  address = view.aligned + position * element.size;
  return true;
}

std::optional<Datum> readBuffer(Machine &machine, const View &view,
                                const Format &element) {
  auto tensor = machine.makeAggregate(view.sizes, {});
  if (!tensor)
    return std::nullopt;
  auto next = tensor->ownAggregate().elements.begin();
  bool ok = forEachIndex(view.sizes, [&](ArrayRef<int64_t> indices) {
    return machine.load(view.aligned + view.position(indices) * element.size,
                        element, *next++);
  });
  return ok ? tensor : std::nullopt;
}

static bool checkSameSizes(Machine &machine, ArrayRef<int64_t> to,
                           ArrayRef<int64_t> from) {
  return to == from ||
         machine.undefined(Hazard::SizeMismatch,
                           "copy of sizes " + formatIndices(from) +
                               " into sizes " + formatIndices(to));
}

bool writeBuffer(Machine &machine, const View &view, const Format &element,
                 const Datum &tensor) {
  const Aggregate &contents = tensor.aggregate();
  auto next = contents.elements.begin();
  return checkSameSizes(machine, view.sizes, contents.shape) &&
         machine.spend(contents.elements.size()) &&
         forEachIndex(view.sizes, [&](ArrayRef<int64_t> indices) {
           return machine.store(view.aligned +
                                    view.position(indices) * element.size,
                                element, *next++);
         });
}

bool copyBuffer(Machine &machine, const View &to, const View &from,
                uint64_t size) {
  if (!checkSameSizes(machine, to.sizes, from.sizes))
    return false;
  // Dense views are lowered to memcpy, so they too must not overlap.
  Shape dense = rowMajorStrides(to.sizes);
  if (!to.layout && !from.layout && to.strides == dense &&
      from.strides == dense) {
    uint64_t count = elementCount(to.sizes).value_or(INT64_MAX);
    // Fuel goes by elements too, as it does once a pass has made this a loop.
    return machine.copy(to.aligned + to.offset * size,
                        from.aligned + from.offset * size,
                        llvm::SaturatingMultiply(count, size), false) &&
           machine.spend(count / 4);
  }
  // Nothing fixes the order, so no element may be read after it was written.
  bool mayOverlap = machine.memory.find(machine.memory.resolve(to.aligned)) ==
                    machine.memory.find(machine.memory.resolve(from.aligned));
  std::set<uint64_t> written;
  return forEachIndex(to.sizes, [&](ArrayRef<int64_t> indices) {
    uint64_t target = to.aligned + to.position(indices) * size,
             source = from.aligned + from.position(indices) * size;
    if (mayOverlap && written.contains(machine.memory.resolve(source)))
      return machine.undefined(Hazard::OverlappingCopy,
                               "copy between ranges that overlap");
    if (mayOverlap && target != source)
      written.insert(machine.memory.resolve(target));
    return machine.spend(1) && machine.copy(target, source, size, true);
  });
}

bool conforms(const View &view, BaseMemRefType type) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    return true;
  auto agree = [](int64_t actual, int64_t declared) {
    return ShapedType::isDynamic(declared) || actual == declared;
  };
  if (!llvm::equal(view.sizes, ranked.getShape(), agree))
    return false;
  if (view.layout || !ranked.isStrided())
    return view.layout && !ranked.isStrided();
  auto [strides, offset] = ranked.getStridesAndOffset();
  if (llvm::is_contained(view.sizes, 0))
    return true;
  if (ranked.getLayout().isIdentity())
    llvm::copy(rowMajorStrides(view.sizes), strides.begin());
  // The stride of a dimension of size 1 addresses nothing.
  for (auto [size, actual, declared] :
       llvm::zip(view.sizes, view.strides, strides))
    if (size != 1 && !agree(actual, declared))
      return false;
  return agree(view.offset, offset);
}

/// The format of field `i` of a ranked descriptor, and its offset in memory.
static std::pair<Format, uint64_t> descriptorField(size_t i, unsigned width) {
  if (i < 2)
    return {Format(), i * 8};
  return {Format{Format::Scalar, {width}, width / 8, width / 8},
          16 + (i - 2) * (width / 8)};
}

std::optional<Data> toDescriptor(Machine &machine, const View &view,
                                 BaseMemRefType type, unsigned indexWidth,
                                 Allocation::Kind storage) {
  if (view.layout) {
    machine.unsupported("a descriptor for a layout that is not strided");
    return std::nullopt;
  }
  auto index = [&](int64_t value) {
    return Datum::ofInteger(APInt(64, value).trunc(indexWidth));
  };
  Data fields = {Datum::ofIndex(view.allocated), Datum::ofIndex(view.aligned),
                 index(view.offset)};
  for (int64_t value : llvm::concat<const int64_t>(view.sizes, view.strides))
    fields.push_back(index(value));
  if (type.hasRank())
    return fields;

  uint64_t size = descriptorField(fields.size(), indexWidth).second;
  auto address = machine.allocate(size, 16, storage, nullptr);
  if (!address)
    return std::nullopt;
  for (auto [i, field] : llvm::enumerate(fields)) {
    auto [format, offset] = descriptorField(i, indexWidth);
    machine.store(*address + offset, format, field);
  }
  return Data{index(view.sizes.size()), Datum::ofIndex(*address)};
}

std::optional<Datum> fromDescriptor(Machine &machine, ArrayRef<Datum> fields,
                                    bool isRanked, unsigned indexWidth) {
  llvm::for_each(fields, notice);
  // Nothing but a free reads the allocated pointer of a ranked descriptor.
  if (llvm::any_of(fields.drop_front(isRanked), [](const Datum &field) {
        return field.isPoison() || field.isUndef();
      }))
    return Datum::poison();
  if (!isRanked) {
    Data stored;
    for (uint64_t i = 0; i < 3 || (i - 3) / 2 < fields[0].bits; ++i) {
      auto [format, offset] = descriptorField(i, indexWidth);
      if (!machine.load(fields[1].bits + offset, format, stored.emplace_back()))
        return std::nullopt;
    }
    return fromDescriptor(machine, stored, true, indexWidth);
  }
  Shape numbers;
  for (const Datum &field : fields.drop_front(2))
    numbers.push_back(llvm::SignExtend64(field.bits, indexWidth));
  size_t rank = numbers.size() / 2;
  View view;
  view.allocated = fields[0].bits;
  view.aligned = fields[1].bits;
  view.offset = numbers[0];
  view.sizes.assign(numbers.begin() + 1, numbers.begin() + 1 + rank);
  view.strides.assign(numbers.begin() + 1 + rank, numbers.end());
  return Datum::ofView(std::move(view));
}

} // namespace assay
