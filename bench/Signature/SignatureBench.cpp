#include "bench/Harness.h"
#include "llvm/Support/FormatVariadic.h"

namespace assay::bench {

/// Private functions, each called once with a repeated and an unused argument.
static std::string repeatedArguments(int64_t size) {
  std::string text;
  for (int64_t i = 0; i < size; ++i)
    text += llvm::formatv(R"(
func.func private @g{0}(%a: i64, %b: i64, %c: i64, %unused: i64) -> i64 {{
  %s = arith.addi %a, %b : i64
  %r = arith.xori %s, %c : i64
  return %r : i64
}
func.func @caller{0}(%x: i64, %y: i64, %z: i64) -> i64 {{
  %r = call @g{0}(%x, %y, %x, %z) : (i64, i64, i64, i64) -> i64
  return %r : i64
})",
                          i);
  return text;
}

static const Registration registration([] {
  std::vector<int64_t> sizes = {1000, 10000};
  addPipeline("signature/assay", repeatedArguments,
              "assay-dedup-args{unused=true}", sizes);
  // The peer is quadratic: it takes seconds at one size, and minutes at the
  // other.
  addPipeline("signature/upstream", repeatedArguments, "remove-dead-values",
              {1000})
      ->Repetitions(3);
  addParser("signature/parser", repeatedArguments, sizes);
  addPipeline("signature-remap/assay", repeatedArguments,
              "assay-remap-signature{function=g0 args=1,0,1,-1}", sizes);
});

} // namespace assay::bench
