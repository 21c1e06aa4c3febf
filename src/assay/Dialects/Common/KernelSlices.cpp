#include "assay/Dialects/Common/KernelIndices.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

namespace assay::gen {

// For `echo`, a slice is four numbers for each dimension.

static NominalSlice sliceFrom(ArrayRef<int64_t> numbers) {
  NominalSlice slice;
  for (; numbers.size() >= 4; numbers = numbers.drop_front(4)) {
    slice.whole.push_back(numbers[0]);
    slice.offsets.push_back(numbers[1]);
    slice.sizes.push_back(numbers[2]);
    slice.strides.push_back(numbers[3]);
  }
  return slice;
}

static bool isInBounds(const NominalSlice &slice) {
  for (auto [whole, offset, size, stride] :
       llvm::zip(slice.whole, slice.offsets, slice.sizes, slice.strides))
    if (offset < 0 || size < 0 || stride < 1 ||
        offset + (size - 1) * stride >= whole)
      return false;
  return true;
}

NominalSlice drawSlice(KernelWriter &k, ArrayRef<int64_t> whole) {
  auto fits = [&](ArrayRef<int64_t> numbers) {
    NominalSlice slice = sliceFrom(numbers);
    return ArrayRef(slice.whole) == whole && isInBounds(slice);
  };
  return sliceFrom(k.echo("slice", fits, [&] {
    Shape numbers;
    unsigned cutPercent = k.oneOf({70, 70, 40, 100, 0});
    for (int64_t extent : whole) {
      int64_t offset = 0, size = extent, stride = 1;
      if (extent > 0 && k.chance(cutPercent)) {
        stride = k.oneOf({1, 1, 1, 1, 2, 3});
        offset = k.chance(65) ? k.below(extent) : 0;
        size = 1 + k.below((extent - 1 - offset) / stride + 1);
        if (k.has(Feature::EmptyShapes) && k.chance(30))
          size = 0;
      }
      numbers.append({extent, offset, size, stride});
    }
    return numbers;
  }));
}

NominalSlice drawSliceOfSizes(KernelWriter &k, ArrayRef<int64_t> sizes) {
  auto fits = [&](ArrayRef<int64_t> numbers) {
    NominalSlice slice = sliceFrom(numbers);
    return computeRankReductionMask(slice.sizes, sizes) && isInBounds(slice);
  };
  return sliceFrom(k.echo("slice", fits, [&] {
    Shape all(sizes), numbers;
    while (all.size() < 4 && k.chance(22))
      all.insert(all.begin() + k.below(all.size() + 1), 1);
    for (int64_t size : all) {
      int64_t offset = k.oneOf({0, 0, 1, 2}), stride = k.oneOf({1, 1, 1, 1, 2});
      int64_t end = offset + std::max<int64_t>(size - 1, 0) * stride + 1;
      numbers.append({end + k.oneOf({0, 0, 1}), offset, size, stride});
    }
    return numbers;
  }));
}

Mixed offsetsOf(KernelWriter &k, const NominalSlice &slice) {
  Mixed offsets = mixedOf(k, slice.offsets);
  SmallVector<Known> counters = countersOf(k);
  if (counters.empty() || k.habit("slices stay", 4) == 3)
    return offsets;
  for (size_t dim = offsets.size(); dim-- > 0 && !counters.empty();) {
    Span span = *counters.back().span;
    int64_t last = span.high + (slice.sizes[dim] - 1) * slice.strides[dim];
    if (span.low >= 0 && last < slice.whole[dim])
      offsets[dim] = counters.pop_back_val().value;
  }
  return offsets;
}

void dropUnitDims(KernelWriter &k, Shape &shape, Shape &extents) {
  unsigned which =
      k.habit("reduces rank", 2) ? 15 - k.habit("kept dims", 6) : 0;
  for (size_t dim = shape.size(); dim-- > 0;) {
    if (shape[dim] == 1 && (which >> dim & 1)) {
      shape.erase(shape.begin() + dim);
      extents.erase(extents.begin() + dim);
    }
  }
}

/// Up to `most` factors of `number`, some of which may be 1.
static Shape factorize(KernelWriter &k, int64_t number, unsigned most) {
  Shape factors;
  for (unsigned count = k.below(most); count > 0; --count) {
    Shape divisors = {1};
    for (int64_t divisor = 2; divisor <= std::max<int64_t>(number, 2);
         ++divisor)
      if (number % divisor == 0)
        divisors.push_back(divisor);
    factors.push_back(k.choices().among(divisors));
    number /= factors.back();
  }
  factors.push_back(number);
  return factors;
}

Shape drawReshape(KernelWriter &k, ArrayRef<int64_t> extents) {
  int64_t count = llvm::product_of(extents);
  Shape shape(extents);
  switch (k.below(7)) {
  case 0:
    return {count};
  case 1:
    llvm::erase(shape, 1);
    return shape;
  case 2:
    shape.insert(shape.begin() + k.below(shape.size() + 1), 1);
    return shape;
  case 3: {
    Grouping grouping = drawCollapse(k, extents);
    return grouping.collapse(extents);
  }
  case 4:
    for (const Known &one : k.values())
      if (!one.extents.empty() && llvm::product_of(one.extents) == count)
        return one.extents;
    return shape;
  default:
    return factorize(k, count, 4);
  }
}

SmallVector<SmallVector<int64_t, 2>> Grouping::groups() const {
  SmallVector<SmallVector<int64_t, 2>> all;
  int64_t first = 0;
  for (int64_t count : counts) {
    all.push_back(llvm::to_vector<2>(llvm::seq(first, first + count)));
    first += count;
  }
  return all;
}

Shape Grouping::collapse(ArrayRef<int64_t> shape) const {
  Shape collapsed;
  for (int64_t count : counts) {
    ArrayRef<int64_t> group = shape.take_front(count);
    collapsed.push_back(ShapedType::isDynamicShape(group)
                            ? ShapedType::kDynamic
                            : llvm::product_of(group));
    shape = shape.drop_front(count);
  }
  return collapsed;
}

Shape Grouping::expand(KernelWriter &k, ArrayRef<int64_t> shape) const {
  Shape hidden = expanded;
  for (auto [size, group] : llvm::zip(shape, groups())) {
    if (ShapedType::isStatic(size))
      continue;
    // With the largest one dynamic, the others suit more sizes.
    *std::max_element(&hidden[group.front()], &hidden[group.back()] + 1) = size;
    if (k.chance(20))
      hidden[k.choices().among(group)] = size;
  }
  return hidden;
}

// For `echo`, a grouping is its extents, with this after each group.
constexpr int64_t endOfGroup = -9;

static Grouping groupingFrom(ArrayRef<int64_t> numbers) {
  Grouping grouping;
  int64_t count = 0;
  for (int64_t number : numbers) {
    if (number == endOfGroup) {
      grouping.counts.push_back(std::exchange(count, 0));
    } else {
      grouping.expanded.push_back(number);
      ++count;
    }
  }
  return grouping;
}

Grouping drawCollapse(KernelWriter &k, ArrayRef<int64_t> expanded) {
  auto fits = [&](ArrayRef<int64_t> numbers) {
    return ArrayRef(groupingFrom(numbers).expanded) == expanded;
  };
  return groupingFrom(k.echo("grouping", fits, [&] {
    if (llvm::product_of(expanded) == 1 && k.chance(40))
      return Shape(expanded);
    Shape numbers;
    for (auto [dim, extent] : llvm::enumerate(expanded)) {
      numbers.push_back(extent);
      if (dim + 1 == expanded.size() || k.chance(35))
        numbers.push_back(endOfGroup);
    }
    return numbers;
  }));
}

Grouping drawExpansion(KernelWriter &k, ArrayRef<int64_t> collapsed) {
  auto fits = [&](ArrayRef<int64_t> numbers) {
    Grouping grouping = groupingFrom(numbers);
    return ArrayRef(grouping.collapse(grouping.expanded)) == collapsed &&
           llvm::all_of(grouping.expanded, [](int64_t n) { return n >= 0; });
  };
  return groupingFrom(k.echo("grouping", fits, [&] {
    if (collapsed.empty())
      return Shape(1 + k.below(2), 1);
    Shape numbers;
    for (int64_t extent : collapsed) {
      numbers.append(factorize(k, extent, collapsed.size() < 3 ? 3 : 2));
      numbers.push_back(endOfGroup);
    }
    return numbers;
  }));
}

} // namespace assay::gen
