#include "bench/Harness.h"
#include "llvm/Support/FormatVariadic.h"

namespace assay::bench {

/// Functions that each call the one before and change its result. In `tail`,
/// {0} is the type.
static std::string makeChain(int64_t size, const char *type, const char *first,
                             const char *tail) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (int64_t i = 0; i < size; ++i) {
    out << llvm::formatv("func.func {0}@f{1}(%t: {2}, %v: i32) -> {2} {{\n"
                         "  %i = arith.constant {3} : index\n  %a = ",
                         i == size - 1 ? "" : "private ", i, type, i % 8);
    if (i == 0)
      out << first << " : " << type;
    else
      out << llvm::formatv("call @f{0}(%t, %v) : ({1}, i32) -> {1}", i - 1,
                           type);
    out << llvm::formatv(tail, type) << "\n}\n";
  }
  return text;
}

static std::string tensors(int64_t size) {
  return makeChain(size, "tensor<8xi32>", "tensor.splat %v",
                   "\n  %r = tensor.insert %v into %a[%i] : {0}"
                   "\n  return %r : {0}");
}

static std::string memrefs(int64_t size) {
  return makeChain(size, "memref<8xi32>", "memref.alloc()",
                   "\n  memref.store %v, %a[%i] : {0}\n  return %a : {0}");
}

static const Registration registration([] {
  std::vector<int64_t> sizes = {1000, 10000};
  addPipeline("dps/assay", tensors, "assay-dps-wrap", sizes);
  addParser("dps/parser", tensors, sizes);
  addPipeline("out-params/assay", memrefs, "assay-dps-wrap{memrefs=true}",
              sizes);
  addPipeline("out-params/upstream", memrefs, "buffer-results-to-out-params",
              sizes);
  addParser("out-params/parser", memrefs, sizes);
});

} // namespace assay::bench
