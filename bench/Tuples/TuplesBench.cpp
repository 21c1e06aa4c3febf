#include "bench/Harness.h"
#include "llvm/Support/FormatVariadic.h"

namespace assay::bench {

static constexpr const char *leaf = "tensor<i64>";
static constexpr const char *pair = "tuple<tensor<i64>, tensor<i64>>";
static constexpr const char *nested =
    "tuple<tensor<i64>, tuple<tensor<i64>, tensor<i64>>>";

/// Functions that pass a nested tuple through a call and an `scf.if`.
static std::string wide(int64_t size) {
  std::string text;
  for (int64_t i = 0; i < size; ++i) {
    text += llvm::formatv("func.func {0}@t{1}(%p: {2}, %c: i1) -> {2} {{\n",
                          i == size - 1 ? "" : "private ", i, nested);
    if (i != 0)
      text += llvm::formatv("  %q = call @t{0}(%p, %c) : ({1}, i1) -> {1}",
                            i - 1, nested);
    text += llvm::formatv(R"(
  %r = scf.if %c -> ({0}) {{
    %x = "stablehlo.get_tuple_element"({1}) {{index = 0 : i32} : ({0}) -> {2}
    %in = "stablehlo.tuple"(%x, %x) : ({2}, {2}) -> {3}
    %out = "stablehlo.tuple"(%x, %in) : ({2}, {3}) -> {0}
    scf.yield %out : {0}
  } else {{
    scf.yield {1} : {0}
  }
  return %r : {0}
}
)",
                          nested, i == 0 ? "%p" : "%q", leaf, pair);
  }
  return text;
}

/// One tuple carried out through nested `scf.if` ops.
static std::string deep(int64_t size) {
  std::string text =
      llvm::formatv("func.func @deep(%p: {0}, %c: i1) -> {0} {{\n", nested);
  for (int64_t i = 0; i < size; ++i)
    text += llvm::formatv("%r{0} = scf.if %c -> ({1}) {{\n", i, nested);
  std::string inner = "%p";
  for (int64_t i = size - 1; i >= 0; --i) {
    text +=
        llvm::formatv("scf.yield {0} : {1}\n} else {{\nscf.yield %p : {1}\n}\n",
                      inner, nested);
    inner = "%r" + std::to_string(i);
  }
  return text + llvm::formatv("return %r0 : {0}\n}\n", nested).str();
}

static const Registration registration([] {
  addPipeline("tuples/assay", wide, "assay-flatten-tuples", {1000, 10000});
  addParser("tuples/parser", wide, {1000, 10000});
  addPipeline("tuples-deep/assay", deep, "assay-flatten-tuples", {50, 500});
  addParser("tuples-deep/parser", deep, {50, 500});
});

} // namespace assay::bench
