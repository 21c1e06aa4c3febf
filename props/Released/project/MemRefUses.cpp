#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "Expect.h"
#include "assay/Transforms/MemRefUses/Passes.h"

using namespace assay;
using namespace mlir;

namespace released {

static constexpr const char *threeBuffers = R"(
  func.func @remapped(%x: i32) -> i32 {
    %m = memref.alloc() {assay.remap = affine_map<(i) -> (3 - i)>}
        : memref<4xi32>
    affine.store %x, %m[1] : memref<4xi32>
    %y = affine.load %m[1] : memref<4xi32>
    return %y : i32
  }
  func.func @tiled(%m: memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>) {
    return
  }
  func.func @scratch(%out: memref<4xi32>, %x: i32) {
    %m = memref.alloc() : memref<1xi32>
    affine.for %i = 0 to 4 {
      affine.store %x, %m[0] : memref<1xi32>
      %y = affine.load %m[0] : memref<1xi32>
      affine.store %y, %out[%i] : memref<4xi32>
    }
    return
  })";

static void useReplaceUses() {
  Module module = parse(R"(
    func.func @f(%i: index, %s: index, %old: memref<4xi32>,
                 %new: memref<2x8xi32>) -> i32 {
      %x = affine.load %old[1] : memref<4xi32>
      memref.dealloc %old : memref<4xi32>
      return %x : i32
    })");
  ValueRange arguments = function(module, "f").getArguments();
  Value from = arguments[2], to = arguments[3];
  IRRewriter rewriter(&context());
  AffineMap shift = AffineMap::get(
      1, 1, rewriter.getAffineDimExpr(0) + rewriter.getAffineSymbolExpr(0));
  IndexRemap remap{{arguments[0]}, shift, {arguments[1]}, true};
  EXPECT(remap.extraIndices[0] == arguments[0] && remap.map == shift &&
         remap.symbols[0] == arguments[1] && remap.keepsMemoryOrder);
  DominanceInfo dominance;
  EXPECT(failed(replaceAllMemRefUses(rewriter, from, to, {}, dominance)));
  EXPECT(succeeded(replaceAllMemRefUses(rewriter, from, to, remap, dominance)));
  EXPECT(from.hasOneUse());
  EXPECT(succeeded(replaceAllMemRefUses(rewriter, from, to, remap, dominance,
                                        Deallocs::Replace)));
  EXPECT(from.use_empty());
  EXPECT(countFromZero({Deallocs::Keep, Deallocs::Replace}));
}

static void useMemRefTransforms() {
  MemRefCounts listed{1, 2};
  EXPECT(listed.changed == 1 && listed.declined == 2);
  IRRewriter rewriter(&context());
  Module module = parse(threeBuffers);
  EXPECT(remapAttrName == "assay.remap");
  EXPECT(remapMemRefs(rewriter, *module).changed == 1);
  EXPECT(remapMemRefs(rewriter, *module, true).changed == 0);
  EXPECT(normalizeMemRefs(rewriter, *module, false).changed == 0);
  EXPECT(normalizeMemRefs(rewriter, *module).changed == 1);
  EXPECT(doubleBuffer(rewriter, *module).changed == 1);
  EXPECT(doubledAttrName == "assay.double_buffered");
  EXPECT(StringRef(print(*module)).contains(doubledAttrName));

  RemapMemRefPassOptions remap{true};
  NormalizeMemRefsPassOptions normalize{false};
  EXPECT(remap.bestEffort && !normalize.publicSignatures);
  Module byPasses = parse(threeBuffers);
  EXPECT(runPass(createRemapMemRefPass(remap), byPasses));
  EXPECT(runPass(createRemapMemRefPass(), byPasses));
  EXPECT(runPass(createNormalizeMemRefsPass(normalize), byPasses));
  EXPECT(runPass(createNormalizeMemRefsPass(), byPasses));
  EXPECT(runPass(createDoubleBufferPass(), byPasses));
  EXPECT(print(*byPasses) == print(*module));
}

static void runMemRefUsesProgram() {
  useReplaceUses();
  useMemRefTransforms();
  registerRemapMemRefPass();
  registerRemapMemRefPassPass();
  registerNormalizeMemRefsPass();
  registerNormalizeMemRefsPassPass();
  registerDoubleBufferPass();
  registerDoubleBufferPassPass();
  registerMemRefUsesPasses();
  EXPECT(isRegistered("assay-remap-memref") &&
         isRegistered("assay-normalize-memrefs") &&
         isRegistered("assay-double-buffer"));
}

static const Main mainOfMemRefUses(runMemRefUsesProgram);

} // namespace released
