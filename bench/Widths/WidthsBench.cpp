// Modules that grow in the width of one op, where the others grow in their
// number of functions.

#include "bench/Harness.h"
#include "llvm/ADT/StringExtras.h"

namespace assay::bench {

/// `count` copies of `text`, in which `$` stands for the number of the copy.
static std::string numbered(llvm::StringRef text, int64_t count,
                            llvm::StringRef separator = ", ") {
  std::string all;
  for (int64_t i = 0; i < count; ++i) {
    if (i != 0)
      all += separator;
    all += llvm::join(llvm::split(text, '$'), std::to_string(i));
  }
  return all;
}

/// Each case has its own block, which returns `%x` whatever it is passed.
static std::string switchPassing(const std::string &type, int64_t size) {
  return "!t = " + type +
         "\nfunc.func private @f(%n: i32, %x: !t, %y: !t) -> !t {\n"
         "cf.switch %n : i32, [default: ^b0(%y : !t), " +
         numbered("$: ^b$(%y : !t)", size) + "]\n" +
         numbered("^b$(%v$: !t): cf.br ^exit(%x, %v$ : !t, !t)", size, "\n") +
         "\n^exit(%r: !t, %dead: !t): return %r : !t\n}";
}

static std::string switchOfIntegers(int64_t size) {
  return switchPassing("i64", size);
}
static std::string switchOfTuples(int64_t size) {
  return switchPassing("tuple<i64, f32>", size);
}
static std::string switchOfTensors(int64_t size) {
  return switchPassing("tensor<?xf32>", size);
}
static std::string switchOfMemRefs(int64_t size) {
  return switchPassing("memref<4xf32, strided<[2]>>", size);
}

/// `@f` returns its arguments, and `@g` calls it with each of its own twice.
static std::string signatureOf(const std::string &type, int64_t size) {
  std::string types = numbered("!t", size), results = "(" + types + ")";
  return "!t = " + type + "\nfunc.func private @f(" +
         numbered("%a$: !t {demo.name = $}", size / 2) + ", " +
         numbered("%b$: !t {demo.name = $}", size / 2) + ") -> " + results +
         " {\nreturn " + numbered("%a$, %b$", size / 2) + " : " + types +
         "\n}\nfunc.func @g(" + numbered("%x$: !t {demo.name = $}", size / 2) +
         ") -> " + results + " attributes {llvm.emit_c_interface} {\n" +
         numbered("%r$", size) + " = call @f(" + numbered("%x$", size / 2) +
         ", " + numbered("%x$", size / 2) + ") : " + results + " -> " +
         results + "\nreturn " + numbered("%r$", size) + " : " + types + "\n}";
}

static std::string signatureOfIntegers(int64_t size) {
  return signatureOf("i64", size);
}
static std::string signatureOfTuples(int64_t size) {
  return signatureOf("tuple<i64, f32>", size);
}
static std::string signatureOfTensors(int64_t size) {
  return signatureOf("tensor<?xf32>", size);
}
static std::string signatureOfMemRefs(int64_t size) {
  return signatureOf("memref<4xf32, strided<[2]>>", size);
}

static std::string cInterface(int64_t size) {
  return "func.func @f(" + numbered("%a$: i64 {llvm.noundef}", size) +
         ") attributes {llvm.emit_c_interface} { return }";
}

static std::string userOfTuples(int64_t size) {
  return "!t = tuple<i64, f32>\nfunc.func @f(" + numbered("%a$: !t", size) +
         ") {\n\"stablehlo.custom_call\"(" + numbered("%a$", size) + ") : (" +
         numbered("!t", size) + ") -> ()\nreturn\n}";
}

static std::string stringPrints(int64_t size) {
  return "func.func @f() {\n" + numbered("vector.print str \"$\"", size, "\n") +
         "\nreturn\n}";
}

/// A load of what the last iteration stored, in `size` loops that are all
/// tried.
static std::string deepNest(int64_t size) {
  return "func.func @f(%v: f32) { %a = memref.alloc() : memref<4xf32>\n" +
         numbered("affine.for %i$ = 0 to 2 {", size, "\n") +
         "%w = affine.load %a[0] : memref<4xf32>\n"
         "affine.store %v, %a[0] : memref<4xf32>\n" +
         numbered("}", size, "\n") + "\nreturn }";
}

/// A nest that fills most of each of `size` rows.
static std::string tallTile(int64_t size) {
  return "!t = memref<" + std::to_string(size) +
         "x130xf32>\nfunc.func @f(%v: f32) { %a = memref.alloc() : !t\n"
         "affine.for %i = 0 to 8 { affine.for %j = 0 to " +
         std::to_string(size) +
         " { affine.for %k = 0 to 128 { affine.store %v, %a[%j, %k + 1] : !t } "
         "}"
         "\n%w = affine.load %a[0, 1] : !t }\nreturn }";
}

/// Allocations with one map, whose bounding box is dear to find.
static std::string skewedBuffers(int64_t size) {
  return "func.func @f() {\n" +
         numbered("%a$ = memref.alloc() {assay.remap = affine_map<(i, j) -> "
                  "(i, (i + j) mod 256)>} : memref<256x256xf32>",
                  size, "\n") +
         "\nreturn }";
}

static const Registration widths([] {
  auto addBoth = [](const std::string &name, const char *pass,
                    Workload wideSwitch, Workload wideSignature) {
    addPipeline(name + "-switch/assay", wideSwitch, pass, {1000, 10000});
    addPipeline(name + "-wide/assay", wideSignature, pass, {1000, 10000});
  };
  const char *lowering = "assay-lower-to-llvm",
             *tuples = "assay-flatten-tuples";
  addBoth("signature", "assay-dedup-args{unused=true}", switchOfIntegers,
          signatureOfIntegers);
  addBoth("tuples", tuples, switchOfTuples, signatureOfTuples);
  addBoth("dps", "assay-dps-wrap", switchOfTensors, signatureOfTensors);
  addBoth("layouts", "assay-normalize-memrefs", switchOfMemRefs,
          signatureOfMemRefs);
  addBoth("lowering", lowering, switchOfIntegers, signatureOfIntegers);
  addPipeline("double-buffer-nest/assay", deepNest, "assay-double-buffer",
              {10, 100});
  addPipeline("double-buffer-tile/assay", tallTile, "assay-double-buffer",
              {1000, 10000});
  addPipeline("remap-skew/assay", skewedBuffers, "assay-remap-memref",
              {1000, 10000});
  addPipeline("tuples-user/assay", userOfTuples, tuples, {1000, 10000});
  addPipeline("lowering-prints/assay", stringPrints, lowering, {1000, 10000});
  addPipeline("lowering-c-interface/assay", cInterface, lowering,
              {1000, 10000});
  addPipeline("lowering-c-interface/upstream", cInterface, "convert-to-llvm",
              {1000, 10000});
});

} // namespace assay::bench
