#include "assay/Transforms/MemRefUses/IndexMaps.h"

#include "mlir/AsmParser/AsmParser.h"
#include "props/Support/Testing.h"

#include <set>

using namespace mlir;
using namespace assay::memrefs;
using namespace assay::test;

static int64_t draw(int64_t first, int64_t last) {
  return *rc::gen::resize(100, rc::gen::inRange(first, last + 1));
}

static AffineExpr drawExpr(int depth) {
  if (depth == 0)
    return getAffineDimExpr(draw(0, 1), &context());
  AffineExpr inner = drawExpr(depth - 1);
  switch (draw(0, 6)) {
  case 0:
    return inner;
  case 1:
    return inner + draw(0, 9);
  case 2:
    return inner * draw(-1, 5);
  case 3:
    return inner % draw(1, 5);
  case 4:
    return inner.floorDiv(draw(1, 4));
  case 5:
    return inner.ceilDiv(draw(1, 4));
  default:
    return inner + drawExpr(depth - 1);
  }
}

static AffineMap drawMap() {
  return AffineMap::get(2, 0, {drawExpr(draw(0, 3)), drawExpr(draw(0, 3))},
                        &context());
}

static std::set<SmallVector<int64_t, 4>> getImage(AffineMap map,
                                                  ArrayRef<int64_t> shape) {
  std::set<SmallVector<int64_t, 4>> image;
  for (int64_t i = 0; i < shape[0]; ++i)
    for (int64_t j = 0; j < shape[1]; ++j)
      image.insert(map.compose({i, j}));
  return image;
}

TEST_CASE("facts about index maps agree with trying every index") {
  checkProperty("one-to-one", [] {
    AffineMap map = drawMap();
    SmallVector<int64_t> shape{draw(0, 5), draw(1, 5)};
    RC_ASSERT(isOneToOne(map, shape) ==
              (int64_t(getImage(map, shape).size()) == shape[0] * shape[1]));
  });
  checkProperty("a static box is the smallest", [] {
    AffineMap map = drawMap();
    SmallVector<int64_t> shape{draw(1, 9), draw(1, 9)};
    SmallVector<int64_t> extents(2);
    bool negative = false;
    for (const auto &point : getImage(map, shape))
      for (int k : {0, 1}) {
        extents[k] = std::max(extents[k], point[k] + 1);
        negative |= point[k] < 0;
      }
    std::optional<Box> box = getBoundingBox(map, shape);
    RC_ASSERT(box.has_value() == !negative);
    if (box)
      RC_ASSERT(box->shape == extents);
  });
  checkProperty("a dynamic box holds the image", [] {
    AffineMap map = drawMap();
    SmallVector<int64_t> shape{draw(1, 9), draw(1, 9)};
    auto box = getBoundingBox(map, {ShapedType::kDynamic, shape[1]});
    RC_PRE(box.has_value());
    auto sizes = AffineMap::get(2, 0, box->dynamicSizes, &context());
    for (const auto &point : getImage(map, shape))
      for (int k = 0, next = 0; k < 2; ++k) {
        int64_t extent = ShapedType::isDynamic(box->shape[k])
                             ? sizes.compose(shape)[next++]
                             : box->shape[k];
        RC_ASSERT(point[k] >= 0 && point[k] < extent);
      }
  });
}

static AffineMap mapOf(StringRef text) {
  return parseAffineMap(text, &context());
}

TEST_CASE("what cannot be decided about a map is not claimed") {
  CHECK(!isOneToOne(mapOf("(i)[s] -> (i + s)"), {4}));
  AffineExpr i = getAffineDimExpr(0, &context());
  CHECK(!isOneToOne(AffineMap::get(1, 0, {i, i * i}, &context()), {4}));
  SmallVector<AffineExpr> many{i};
  for (int64_t divisor : llvm::seq(2, 20))
    many.push_back(i.floorDiv(divisor));
  CHECK(!isOneToOne(AffineMap::get(1, 0, many, &context()), {40}));

  CHECK(!keepsTrailingDims(mapOf("(i) -> (0, i)"), 2));
  CHECK(!keepsTrailingDims(mapOf("(i, j) -> (j)"), 2));
  constexpr int64_t open = ShapedType::kDynamic;
  CHECK(keepsRowMajorOrder(mapOf("(i, j) -> (i * 2 + j)"), {open, 2}, {open}));
  CHECK(!keepsRowMajorOrder(mapOf("(i, j) -> (i, j)"), {2, open}, {2, open}));
}

TEST_CASE("a box says whether it is the smallest") {
  auto isTight = [](StringRef map) {
    std::optional<Box> box = getBoundingBox(mapOf(map), {70000});
    REQUIRE(box.has_value());
    return box->tight;
  };
  CHECK(isTight("(i) -> (i floordiv 3, i mod 3)"));
  CHECK(!isTight("(i) -> (i + i floordiv 3)"));
  CHECK(!isTight("(i) -> (i mod 3 + 1)"));
}
