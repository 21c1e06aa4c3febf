// A function whose loop writes parts of a buffer and then reads some of it. The
// first iteration fills the buffer, so that the others see what is carried.

#include "assay/Targets/Decoration.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using llvm::formatv;

namespace assay::decoration {
namespace {

using Place = std::array<int64_t, 2>;

struct Counter {
  int64_t start, step, trips;
  int64_t end() const { return start + step * (trips - 1) + 1; }
};

/// Two loops, and the element that each of their iterations goes to.
struct Nest {
  std::array<Counter, 2> counters;
  AffineMap map;

  SmallVector<Place> getPlaces() const {
    SmallVector<Place> places;
    auto [outer, inner] = counters;
    for (int64_t i = outer.start; i < outer.end(); i += outer.step)
      for (int64_t j = inner.start; j < inner.end(); j += inner.step) {
        SmallVector<int64_t, 4> place = map.compose({i, j});
        places.push_back({place[0], place[1]});
      }
    return places;
  }
};

class ScratchWriter {
public:
  ScratchWriter(MLIRContext *context, Choices &choices)
      : context(context), choices(choices) {}
  std::string writeFunction();

private:
  AffineExpr drawIndex();
  Nest drawNest();
  std::string inLoops(const Nest &nest, bool isAffine, bool isParallel,
                      StringRef body);
  std::string writeStores(const Nest &nest);
  std::string writeStatement();
  std::string writeRead();

  MLIRContext *context;
  Choices &choices;
  SmallVector<Nest> nests;
};

} // namespace

/// The highest value of a counter.
static constexpr int64_t highest = 7;

/// One that is not negative while the counters are not above `highest`.
AffineExpr ScratchWriter::drawIndex() {
  unsigned position = choices.below(2);
  AffineExpr one = getAffineDimExpr(position, context),
             other = getAffineDimExpr(1 - position, context);
  int64_t small = choices.between(2, 3);
  return choices.oneOf({one, one, one + 1, highest - one, one * 2, one + other,
                        one.floorDiv(small), one.ceilDiv(small), one % small,
                        one * 2 + other % 2,
                        getAffineConstantExpr(small - 2, context)});
}

Nest ScratchWriter::drawNest() {
  Nest nest;
  for (Counter &counter : nest.counters)
    counter = {choices.between(0, 1), choices.oneOf<int64_t>({1, 1, 2}),
               choices.between(1, 4)};
  nest.map = AffineMap::get(2, 0, {drawIndex(), drawIndex()}, context);
  nests.push_back(nest);
  return nest;
}

std::string ScratchWriter::inLoops(const Nest &nest, bool isAffine,
                                   bool isParallel, StringRef body) {
  const char *affine =
      isParallel
          ? "affine.parallel (%i, %j) = ({0}, {3}) to ({1}, {4}) step ({2}, "
            "{5}) {{ {6} }\n"
          : "affine.for %i = {0} to {1} step {2} {{ affine.for %j = {3} to {4} "
            "step {5} {{ {6} } }\n";
  const char *structured =
      isParallel
          ? "scf.parallel (%i, %j) = (%c{0}, %c{3}) to (%c{1}, %c{4}) step "
            "(%c{2}, %c{5}) {{ {6} }\n"
          : "scf.for %i = %c{0} to %c{1} step %c{2} {{ scf.for %j = %c{3} to "
            "%c{4} step %c{5} {{ {6} } }\n";
  auto [outer, inner] = nest.counters;
  return formatv(isAffine ? affine : structured, outer.start, outer.end(),
                 outer.step, inner.start, inner.end(), inner.step, body);
}

/// Defines `%row` and `%column`.
static std::string writeIndices(AffineMap map) {
  return formatv("%row = affine.apply affine_map<{0}>(%i, %j)\n"
                 "%column = affine.apply affine_map<{1}>(%i, %j)\n",
                 map.getSubMap(0), map.getSubMap(1));
}

std::string ScratchWriter::writeStores(const Nest &nest) {
  SmallVector<Place> places = nest.getPlaces();
  llvm::sort(places);
  bool isParallel = llvm::unique(places) == places.end() && choices.chance(50);
  bool isAffine = choices.chance(60);
  StringRef dialect = isAffine && choices.chance(60) ? "affine" : "memref";
  return inLoops(nest, isAffine, isParallel,
                 formatv("{0}{1}.store %t, %a[%row, %column] : !buffer",
                         writeIndices(nest.map), dialect)
                     .str());
}

std::string ScratchWriter::writeStatement() {
  Nest nest = drawNest();
  std::string stores = writeStores(nest);
  if (!choices.chance(35))
    return stores;
  std::string otherArm =
      choices.chance(80) ? writeStores(choices.chance(60) ? nest : drawNest())
                         : "";
  return formatv("scf.if %flag {{ {0} } else {{ {1} }\n", stores, otherArm);
}

/// Of what a nest has written, or of an element that is next to that.
std::string ScratchWriter::writeRead() {
  constexpr const char *add = R"(
      %old = memref.load %sum[] : memref<index>
      %new = arith.addi %old, %x : index
      memref.store %new, %sum[] : memref<index>)";
  Nest nest = choices.among(nests);
  if (choices.chance(25))
    return inLoops(nest, choices.chance(50), /*isParallel=*/false,
                   writeIndices(nest.map) +
                       "%x = memref.load %a[%row, %column] : !buffer" + add);
  Place place = choices.among(nest.getPlaces());
  if (int64_t &index = place[choices.below(2)]; choices.chance(35))
    index += index > 0 && choices.chance(50) ? -1 : 1;
  return formatv("scf.if %true {{ %x = affine.load %a[{0}, {1}] : !buffer {2} "
                 "}\n",
                 place[0], place[1], add);
}

std::string ScratchWriter::writeFunction() {
  std::string body, constants, layout, remap;
  for (int64_t count = choices.between(1, 3); count > 0; --count)
    body += writeStatement();
  for (int64_t count = choices.between(1, 2); count > 0; --count)
    body += writeRead();
  for (int64_t value : llvm::seq(highest + 2))
    constants += formatv("%c{0} = arith.constant {0} : index\n", value);
  Place shape{};
  for (const Nest &nest : nests)
    for (Place place : nest.getPlaces())
      shape = {std::max(shape[0], place[0] + 2),
               std::max(shape[1], place[1] + 2)};
  // Such a map need be neither one-to-one nor above zero.
  if (choices.chance(35)) {
    auto map =
        AffineMap::get(2, 0, {drawIndex(), drawIndex(), drawIndex()}, context);
    if (choices.chance(60))
      remap = formatv("{{assay.remap = affine_map<{0}>}", map);
    else
      layout = formatv(", affine_map<{0}>", map);
  }
  return formatv(R"(
    !buffer = memref<{0}x{1}xindex{2}>
    func.func @scratch(%flag: i1, %sum: memref<index>) -> index {{
      %true = arith.constant true
      {3}
      %a = memref.alloc() {4} : !buffer
      affine.for %t = 1 to 4 {{
        affine.if affine_set<(t) : (t == 1)>(%t) {{
          affine.for %i = 0 to {0} {{
            affine.for %j = 0 to {1} {{
              affine.store %j, %a[%i, %j] : !buffer
            }
          }
        }
        {5}
      }
      %size = {6} : !buffer
      memref.dealloc %a : !buffer
      return %size : index
    })",
                 shape[0], shape[1], layout, constants, remap, body,
                 choices.chance(30) ? "memref.rank %a" : "memref.dim %a, %c1");
}

void addScratchLoop(ModuleOp module, Choices &choices) {
  addText(module, ScratchWriter(module.getContext(), choices).writeFunction(),
          choices);
}

} // namespace assay::decoration
