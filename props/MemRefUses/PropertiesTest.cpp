#include "assay/Check/Refinement.h"
#include "assay/Targets/Targets.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "mlir/IR/Verifier.h"
#include "props/Support/TargetProperty.h"
#include "props/Support/Testing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;
using llvm::formatv;

TEST_CASE("the three passes keep the meaning of generated programs") {
  checkTarget(memRefUsesTarget(), 300, 0.85, 0.7);
}

namespace {

using Shape = SmallVector<int64_t>;

/// The value of the one symbol that a map may use.
constexpr int64_t symbolValue = 2;

/// A one-to-one map, and a box that holds its image.
struct Image {
  SmallVector<AffineExpr> indices;
  Shape shape;
};

/// What makes a replacement impossible.
enum class Flaw { None, Escape, LateSymbol, ElementType, Rank };

} // namespace

static int64_t below(int64_t bound) {
  return *rc::gen::resize(rc::kNominalSize,
                          rc::gen::inRange<int64_t>(0, bound));
}

/// Follows the map with a step that is one-to-one itself.
static void scramble(Image &image) {
  auto &[indices, shape] = image;
  if (indices.empty())
    return;
  int64_t i = below(shape.size()), last = shape.size() - 1;
  switch (below(5)) {
  case 0: // Transpose.
    std::swap(indices[i], indices[last]);
    std::swap(shape[i], shape[last]);
    break;
  case 1: // Reverse.
    indices[i] = -indices[i] + (shape[i] - 1);
    break;
  case 2: // Spread and shift.
    indices[i] = indices[i] * 2 + getAffineSymbolExpr(0, &context());
    shape[i] = shape[i] * 2 + symbolValue;
    break;
  case 3: // Tile.
    indices.push_back(indices[i] % 3);
    indices[i] = indices[i].floorDiv(3);
    shape.push_back(3);
    shape[i] = (shape[i] + 2) / 3;
    break;
  default: // Merge two dimensions.
    if (i == last)
      break;
    indices[i] = indices[i] * shape[last] + indices[last];
    shape[i] *= shape[last];
    indices.pop_back();
    shape.pop_back();
  }
}

static std::string typeOf(ArrayRef<int64_t> shape, StringRef element) {
  std::string text = "memref<";
  for (int64_t size : shape)
    text += std::to_string(size) + "x";
  return text + element.str() + ">";
}

/// Copies `source` to `target` in a nest of loops.
static std::string copyLoops(const Shape &shape, StringRef source,
                             StringRef target) {
  std::string text;
  SmallVector<std::string> indices;
  for (auto [i, size] : llvm::enumerate(shape)) {
    indices.push_back(formatv("%i{0}", i));
    text += formatv("affine.for %i{0} = 0 to {1} {{\n", i, size);
  }
  text +=
      formatv("%e{1} = {3}.load %{0}[{2}] : !t\n"
              "{4}.store %e{1}, %{1}[{2}] : !t\n",
              source, target, llvm::join(indices, ", "),
              below(2) ? "affine" : "memref", below(2) ? "affine" : "memref");
  return text + std::string(shape.size(), '}') + "\n";
}

/// Reads or writes an element of `%from`, and makes `%v{n+1}` from `%v{n}`.
static std::string drawAccess(const Shape &shape, int n) {
  static constexpr const char *forms[] = {
      "%v{1} = memref.atomic_rmw addi %v{0}, %from[{2}] : (i32, !t) -> i32\n",
      "%l{0} = affine.load %from[{2}] : !t\n"
      "%v{1} = arith.xori %l{0}, %v{0} : i32\n",
      "memref.store %v{0}, %from[{2}] : !t\n"
      "%v{1} = arith.addi %v{0}, %v0 : i32\n",
      "%v{1} = memref.generic_atomic_rmw %from[{2}] : !t {{\n"
      "^body(%old: i32):\n memref.atomic_yield %v{0} : i32\n}\n"};
  SmallVector<std::string> indices;
  for (int64_t size : shape)
    indices.push_back(formatv("%c{0}", below(size)));
  return formatv(forms[below(std::size(forms))], n, n + 1,
                 llvm::join(indices, ", "));
}

/// A function that passes `%in` to `%out` by way of `%from`.
static std::string drawProgram(const Shape &shape, const std::string &toType,
                               Flaw flaw) {
  std::string symbol =
      formatv("%s = arith.constant {{symbol} {0} : index\n", symbolValue);
  std::string text = "!t = " + typeOf(shape, "i32") +
                     "\nfunc.func @f(%in: !t, %out: !t, %v0: i32) -> i32 {\n"
                     "%from = memref.alloc() {from} : !t\n"
                     "%to = memref.alloc() {to} : " +
                     toType + "\n";
  for (int i = 0; i < 4; ++i)
    text += formatv("%c{0} = arith.constant {{c{0}} {0} : index\n", i);
  text += flaw == Flaw::LateSymbol ? "" : symbol;
  text += copyLoops(shape, "in", "from");
  text += flaw == Flaw::LateSymbol ? symbol : "";
  int accesses = below(6);
  for (int n = 0; n < accesses; ++n)
    text += drawAccess(shape, n);
  if (flaw == Flaw::Escape)
    text += "%any = memref.cast %from : !t to memref<*xi32>\n";
  text += copyLoops(shape, "from", "out");
  return text + "memref.dealloc %from : !t\nreturn %v" +
         std::to_string(accesses) + " : i32\n}";
}

static Value marked(ModuleOp module, const Twine &mark) {
  Value value;
  module.walk([&](Operation *op) {
    if (op->hasAttr(mark.str()))
      value = op->getResult(0);
  });
  return value;
}

static void checkReplacement(const std::string &text, AffineMap map,
                             const Shape &extra, bool fits) {
  RC_LOG() << text;
  auto before = parse(text), after = parse(text);
  IndexRemap remap{.map = map, .symbols = {marked(*after, "symbol")}};
  for (int64_t size : extra)
    remap.extraIndices.push_back(marked(*after, "c" + Twine(below(size))));
  unsigned remarks = 0;
  ScopedDiagnosticHandler handler(&context(), [&](Diagnostic &) { ++remarks; });
  IRRewriter rewriter(&context());
  DominanceInfo dominance;
  Value from = marked(*after, "from");
  RC_ASSERT(succeeded(replaceAllMemRefUses(rewriter, from, marked(*after, "to"),
                                           remap, dominance,
                                           Deallocs::Replace)) == fits);
  RC_ASSERT(remarks == (fits ? 0U : 1U));
  if (!fits) {
    RC_ASSERT(print(*after) == print(*before));
    return;
  }
  RC_ASSERT(from.use_empty());
  // Without its unused buffer, neither side may leak.
  from.getDefiningOp()->erase();
  marked(*before, "to").getDefiningOp()->erase();
  RC_ASSERT(succeeded(verify(*after)));
  Outcome outcome = checkRefinement(*before, *after);
  RC_LOG() << outcome.describe();
  RC_ASSERT(outcome.verdict == Verdict::Pass);
}

TEST_CASE("a one-to-one replacement keeps behaviour, or changes nothing") {
  context().getOrLoadDialect("affine");
  checkProperty("replaceAllMemRefUses", [] {
    Image image;
    for (int64_t dim = 0, rank = below(4); dim < rank; ++dim) {
      image.indices.push_back(getAffineDimExpr(dim, &context()));
      image.shape.push_back(1 + below(4));
    }
    Shape from = image.shape, extra(below(3));
    for (int64_t steps = below(5); steps > 0; --steps)
      scramble(image);
    for (int64_t &size : extra)
      size = 1 + below(4);
    Flaw flaw = below(4) == 3 ? Flaw(1 + below(4)) : Flaw::None;
    Shape to = extra;
    llvm::append_range(to, image.shape);
    if (flaw == Flaw::Rank)
      to.push_back(1);
    std::string toType = typeOf(to, flaw == Flaw::ElementType ? "f32" : "i32");
    checkReplacement(drawProgram(from, toType, flaw),
                     AffineMap::get(from.size(), 1, image.indices, &context()),
                     extra, flaw == Flaw::None);
  });
}
