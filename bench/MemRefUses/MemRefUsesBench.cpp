#include "bench/Harness.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay::bench;

/// Functions that allocate a tiled buffer and hand it to the function before.
static std::string layouts(int64_t size) {
  std::string text = "!t = memref<16x16xi32, affine_map<(i, j) -> "
                     "(i floordiv 4, j floordiv 4, i mod 4, j mod 4)>>\n";
  for (int64_t i = 0; i < size; ++i)
    text += llvm::formatv(
        R"(func.func {0} @m{1}(%a: !t) {{
  %b = memref.alloc() : !t
  affine.for %i = 0 to 16 {{
    affine.for %j = 0 to 16 {{
      %v = affine.load %a[%i, %j] : !t
      affine.store %v, %b[%j, %i] : !t
    }
  }
  {2}
  memref.dealloc %b : !t
  return
}
)",
        i == size - 1 ? "" : "private", i,
        i ? llvm::formatv("func.call @m{0}(%b) : (!t) -> ()", i - 1).str()
          : "");
  return text;
}

/// Functions that stage rows through a buffer with the given attributes.
static std::string staging(int64_t size, llvm::StringRef attributes) {
  std::string text;
  for (int64_t i = 0; i < size; ++i)
    text += llvm::formatv(R"(func.func @s{0}(%a: memref<64x16xi32>) {{
  %row = memref.alloc() {1} : memref<16xi32>
  affine.for %i = 0 to 64 {{
    affine.for %j = 0 to 16 {{
      %v = affine.load %a[%i, %j] : memref<64x16xi32>
      affine.store %v, %row[%j] : memref<16xi32>
    }
    affine.for %j = 0 to 16 {{
      %v = affine.load %row[15 - %j] : memref<16xi32>
      affine.store %v, %a[%i, %j] : memref<64x16xi32>
    }
  }
  memref.dealloc %row : memref<16xi32>
  return
}
)",
                          i, attributes);
  return text;
}

static std::string scratch(int64_t size) { return staging(size, ""); }

static std::string remaps(int64_t size) {
  return staging(size,
                 "{assay.remap = affine_map<(i) -> (i mod 4, i floordiv 4)>}");
}

static const Registration registration([] {
  addPipeline("layouts/assay", layouts, "assay-normalize-memrefs",
              {50, 150, 500, 5000});
  // Quadratic, so the largest size would take minutes.
  addPipeline("layouts/normalize-memrefs", layouts, "normalize-memrefs",
              {50, 150, 500});
  addPipeline("remap/assay", remaps, "assay-remap-memref", {1000, 10000});
  addParser("remap/parser", remaps, {1000, 10000});
  addPipeline("double-buffer/assay", scratch, "assay-double-buffer",
              {1000, 10000});
  addParser("double-buffer/parser", scratch, {1000, 10000});
});
