// Loop nests with real dependences: what fusion, interchange, tiling and
// parallelisation look for.

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/Scf/EmitRegions.h"

using namespace mlir;

namespace assay::gen {

namespace {
/// Writes neighbouring loop nests over a few buffers, so that one's stores are
/// another's loads, at distances of either sign.
class NestWriter {
public:
  NestWriter(Writer &w, bool isAffine) : w(w), isAffine(isAffine) {}

  void write() {
    for (unsigned count = 1 + w.below(3); count > 0; --count)
      addBuffer();
    Shape extents = drawExtents();
    for (unsigned count = w.choices().oneOf({1, 2, 2, 3}); count > 0; --count) {
      Values inits;
      if (w.chance(25))
        inits.push_back(w.pick(elementOf(buffers[0])));
      for (Value result : nest(extents, inits))
        w.offer(result);
      if (w.budget().opCount() > w.budget().opLimit() + 10)
        return;
      if (w.chance(25))
        extents = drawExtents();
    }
  }

private:
  static Type elementOf(Value buffer) {
    return memRefTypeOf(buffer).getElementType();
  }

  void addBuffer() {
    auto found = findBuffer(w, /*forWriting=*/true, [&](MemRefType type) {
      return type.hasStaticShape() && type.getNumElements() > 2;
    });
    bool isNew = found && !llvm::is_contained(buffers, found->value);
    if (isNew || (found && w.chance(40)))
      return buffers.push_back(found->value);
    if (!buffers.empty() && canAllocate(w, memRefTypeOf(buffers[0])))
      return buffers.push_back(newBuffer(w, memRefTypeOf(buffers[0])).value);
    Shape shape = w.chance(50) ? Shape{w.choices().between(4, 5), 4}
                               : Shape{w.choices().oneOf({8, 6, 12})};
    buffers.push_back(
        newBuffer(w, MemRefType::get(shape, w.types().drawElement())).value);
  }

  /// Trip counts that leave the first buffer some room for offsets.
  Shape drawExtents() {
    Shape extents(memRefTypeOf(buffers[0]).getShape());
    if (extents.size() == 1 && w.chance(50)) {
      int64_t outer = w.choices().between(2, 3);
      extents = {outer, std::clamp<int64_t>(extents[0] - outer + 1, 1, 5)};
    }
    for (int64_t &extent : extents)
      if (extent > 2)
        extent -= w.choices().oneOf({0, 0, 1, 1, 2});
    return extents;
  }

  Values nest(ArrayRef<int64_t> extents, ValueRange carried) {
    if (extents.empty())
      return kernel(carried);
    LoopRange range{0, extents[0]};
    if (w.chance(15))
      range = {w.below(2), extents[0], w.choices().between(1, 2)};
    auto body = [&](Value, ValueRange inner) {
      if (extents.size() > 1 && w.chance(10))
        update();
      return nest(extents.drop_front(), inner);
    };
    return isAffine ? affineLoop(w, range, 8, carried, body)
                    : countedLoop(w, false, range, carried, body);
  }

  Value load(Type type) {
    Value source = w.choices().among(buffers);
    return convert(w,
                   isAffine ? readElement(w, source)
                            : loadAt(w, source, computedSubscripts(w, source)),
                   type);
  }

  void update() {
    Value target = w.choices().among(buffers);
    Type type = elementOf(target);
    Value counter = w.choices().among(w.pool().counters()).value;
    Value value = w.chance(20) ? convert(w, counter, type) : load(type);
    if (w.chance(70))
      value = combine(w, value, w.chance(50) ? load(type) : w.pick(type));
    if (isAffine)
      writeElement(w, value, target);
    else
      storeAt(w, value, target, computedSubscripts(w, target));
  }

  Values kernel(ValueRange carried) {
    if (carried.empty() || w.chance(30))
      update();
    if (w.chance(15))
      update();
    if (isAffine && w.chance(8))
      affineIf(w, {}, [&] {
        update();
        return Values();
      });
    if (carried.empty())
      return {};
    return {combine(w, carried[0], load(carried[0].getType()))};
  }

  Writer &w;
  bool isAffine;
  Values buffers;
};
} // namespace

template <bool IsAffine>
static void emitNests(Writer &w) {
  if (w.has(Feature::MemRefs) && w.budget().trips() <= 3)
    NestWriter(w, IsAffine).write();
}

void addNestEmitters(Grammar &grammar) {
  grammar.addEmitters({
      {"affine", "nests", Feature::Affine, 10, emitNests<true>},
      {"scf", "nests", Feature::ForLoops, 3, emitNests<false>},
  });
}

} // namespace assay::gen
