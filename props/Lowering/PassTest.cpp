// What the pass emits, and what it refuses.

#include "props/Support/Testing.h"

using namespace mlir;
using namespace assay::test;

static std::string lower(StringRef text, StringRef options = "") {
  Transformed result =
      transform(text, ("assay-lower-to-llvm{" + options + "}").str());
  INFO(result.diagnostics);
  REQUIRE(result.succeeded);
  return result.text;
}

static void checkRefused(const std::string &text, const std::string &message,
                         const std::string &options = "") {
  INFO(text);
  Transformed result = transform(text, "assay-lower-to-llvm{" + options + "}");
  CHECK(!result.succeeded);
  CHECK_THAT(result.diagnostics, contains(message));
  CHECK(result.text == reprint(text));
}

/// A function of `arguments` that holds `ops`.
static std::string function(const std::string &arguments,
                            const std::string &ops) {
  return "func.func @f(" + arguments + ") {\n" + ops + "\nreturn }";
}

TEST_CASE("the manual's examples") {
  checkExamplesIn("docs/transforms/lowering.md");
}

TEST_CASE("an address and a constant are emitted once") {
  std::string text = lower(function("%m: memref<?x?xf32>, %i: index", R"(
    %a = arith.constant 3 : index
    %b = arith.constant 3 : index
    %x = memref.load %m[%i, %a] : memref<?x?xf32>
    memref.store %x, %m[%i, %b] : memref<?x?xf32>)"));
  CHECK(StringRef(text).count("llvm.getelementptr") == 1);
  CHECK(StringRef(text).count("llvm.mlir.constant") == 1);
  CHECK_THAT(text, !contains("insertvalue") && !contains("nuw"));
}

TEST_CASE("each scalar op becomes its counterpart, with its flags") {
  auto [from, to] = GENERATE(table<std::string, std::string>({
      {"addi %i, %i overflow<nsw> : i32", "add %arg0, %arg0 overflow<nsw>"},
      {"subi %i, %i {mine} : i32", "sub %arg0, %arg0 {mine}"},
      {"shli %i, %i overflow<nuw> : i32", "shl %arg0, %arg0 overflow<nuw>"},
      {"divsi %i, %i exact : i32", "sdiv exact"},
      {"divui %i, %i : i32", "udiv"},
      {"remsi %i, %i : i32", "srem"},
      {"remui %i, %i : i32", "urem"},
      {"shrsi %i, %i : i32", "ashr"},
      {"shrui %i, %i : i32", "lshr"},
      {"andi %i, %i : i32", "and"},
      {"xori %i, %i : i32", "xor"},
      {"maxui %i, %i : i32", "intr.umax"},
      {"minui %i, %i : i32", "intr.umin"},
      {"minsi %i, %i : i32", "intr.smin"},
      {"extsi %i : i32 to i64", "sext"},
      {"extui %i : i32 to i64", "zext"},
      {"trunci %i : i32 to i8", "trunc"},
      {"uitofp %i : i32 to f32", "uitofp"},
      {"bitcast %i : i32 to f32", "bitcast"},
      {"addf %f, %f fastmath<nnan> : f32",
       "fadd %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan>}"},
      {"subf %f, %f : f32", "fsub"},
      {"divf %f, %f : f32", "fdiv"},
      {"remf %f, %f : f32", "frem"},
      {"negf %f : f32", "fneg"},
      {"maximumf %f, %f : f32", "intr.maximum"},
      {"minimumf %f, %f : f32", "intr.minimum"},
      {"maxnumf %f, %f : f32", "intr.maxnum"},
      {"minnumf %f, %f : f32", "intr.minnum"},
      {"extf %f : f32 to f64", "fpext"},
      {"truncf %f : f32 to f16", "fptrunc"},
      {"truncf %f upward : f32 to f16",
       "intr.experimental.constrained.fptrunc"},
      {"fptoui %f : f32 to i32", "fptoui"},
  }));
  CHECK_THAT(lower(function("%i: i32, %f: f32", "%r = arith." + from)),
             contains("llvm." + to));
}

TEST_CASE("every predicate keeps its meaning") {
  for (std::string name :
       {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
    CHECK_THAT(
        lower(function("%a: i8", "%r = arith.cmpi " + name + ", %a, %a : i8")),
        contains("llvm.icmp \"" + name + "\""));
  for (std::string name :
       {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt",
        "uge", "ult", "ule", "une", "uno", "true"})
    CHECK_THAT(lower(function("%a: f32",
                              "%r = arith.cmpf " + name + ", %a, %a : f32")),
               contains("llvm.fcmp") && contains(name + "\""));
}

TEST_CASE("attributes, linkage and visibility survive") {
  std::string text = lower(R"(
    func.func private @log(i32) attributes {func.varargs = true}
    func.func private @f(%m: memref<f32> {my.name = "m", llvm.noalias},
                         %p: !llvm.ptr {llvm.byval = index}, %x: i32)
        -> (i32 {llvm.noundef})
        attributes {llvm.linkage = #llvm.linkage<internal>, llvm.readnone,
                    llvm.emit_c_interface, no_inline, my.tag} {
      call @log(%x) {my.call} : (i32) -> ()
      return %x : i32
    }
    memref.global @outside : memref<2xf32> {alignment = 32, my.global}
    memref.global "private" @empty : memref<0xf32, strided<[2]>> = dense<>)");
  for (const char *part :
       {"llvm.func internal @f(%arg0: !llvm.ptr {my.name = \"m\"}",
        "llvm.byval = i64", "-> (i32 {llvm.noundef})", "memory_effects",
        "no_inline", "my.tag", "my.call", "vararg(!llvm.func<void (i32, ...)>)",
        "sym_visibility = \"private\"", "global external @outside",
        "alignment = 32 : i64, my.global", "!llvm.array<0 x f32>"})
    CHECK_THAT(text, contains(part));
}

TEST_CASE("an op that becomes several keeps its attributes on one") {
  std::string text = lower(function("%m: memref<4xf32>, %c: i1", R"(
    %a = memref.alloc() {x.alloc} : memref<4xf32>
    memref.copy %m, %a {x.copy} : memref<4xf32> to memref<4xf32>
    cf.assert %c, "" {x.assert}
    memref.dealloc %a {x.free} : memref<4xf32>)"));
  for (StringRef name : {"x.alloc", "x.copy", "x.assert", "x.free"})
    CHECK(StringRef(text).count(name) == 1);
}

TEST_CASE("nested modules and half-lowered functions are lowered") {
  std::string text = lower(R"(
    module @inner attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
      func.func private @narrow(index)
    }
    llvm.func @mixed(%x: i64) -> i64 {
      %y = arith.addi %x, %x : i64
      llvm.br ^exit(%y : i64)
    ^exit(%z: i64):
      llvm.return %z : i64
    })");
  CHECK_THAT(text, contains("llvm.func @narrow(i32)") && !contains("arith."));
}

TEST_CASE("the runtime's functions are declared once") {
  std::string text = lower(R"(
    func.func @f(%a: memref<*xf32>, %b: memref<*xf32>, %ok: i1, %x: f32) {
      memref.copy %a, %b : memref<*xf32> to memref<*xf32>
      memref.dealloc %a : memref<*xf32>
      cf.assert %ok, "one"
      cf.assert %ok, "two"
      vector.print %x : f32
      return
    }
    func.func private @free(!llvm.ptr)
    func.func private @printF32(f32)
    func.func private @assert_msg_0())");
  for (const char *name : {"memrefCopy", "free", "abort", "printF32"})
    CHECK(StringRef(text).count(std::string("llvm.func @") + name) == 1);
}

TEST_CASE("a symbol that must keep a runtime function's name is an error") {
  std::string needs = function("%x: f32", R"(%m = memref.alloc() : memref<f32>
    %y = math.erfc %x : f32
    vector.print %y : f32)");
  for (const char *symbol :
       {"func.func private @malloc(f32)", "func.func private @erfcf(i32)",
        "func.func @erfcf(%x: f32) -> f32 { return %x : f32 }",
        "func.func @printNewline() { return }",
        "memref.global @malloc : memref<i8> = dense<1>"})
    checkRefused(needs + symbol, "is also needed");
  checkRefused("func.func @llvm.mine() { return }", "intrinsics");
}

TEST_CASE("a private definition gives up a runtime function's name") {
  std::string text = lower(R"(
    func.func private @free() { return }
    func.func private @local.free() { return }
    func.func private @llvm.mine() { return }
    func.func private @exp() { return }
    func.func @abort() { call @free() : () -> () return })");
  for (const char *part : {"call @local.free_()", "func @local.llvm.mine",
                           "func @exp", "func @abort"})
    CHECK_THAT(text, contains(part));
}

TEST_CASE("a loop's attributes go to the branch that repeats it") {
  CHECK_THAT(lower(function("%n: i8", R"(
    scf.for %i = %n to %n step %n : i8 {
    } {loop_annotation = #llvm.loop_annotation<mustProgress = true>})")),
             contains("^bb2 {loop_annotation"));
}

TEST_CASE("an op that upstream's patterns reject is named") {
  Transformed result =
      transform(function("%x: f8E4M3FN", "%y = arith.addf %x, %x : f8E4M3FN"),
                "assay-lower-to-llvm");
  CHECK(!result.succeeded);
  CHECK_THAT(result.diagnostics, contains("arith.addf"));
}

TEST_CASE("a type that cannot be lowered is an error, and nothing changes") {
  auto [type, message] = GENERATE(table<std::string, std::string>({
      {"tensor<2xf32>", "bufferize first"},
      {"(tuple<i32>) -> ()", "--assay-flatten-tuples"},
      {"memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>",
       "not strided"},
      {"memref<*xf32, \"far\">", "memory space"},
      {"memref<2xmemref<*xf32>>", "unranked memrefs"},
      {"vector<2xi0>", "LLVM does not have"},
      {"none", "LLVM does not have"},
  }));
  checkRefused(function("", "") + "module { func.func private @g(" + type +
                   ") }",
               message);
}

TEST_CASE("an op that cannot be lowered is an error, and nothing changes") {
  checkRefused(function("%t: memref<1xi32>, %i: index",
                        "memref.dma_wait %t[%i], %i : memref<1xi32>"),
               "cannot lower 'memref.dma_wait'");
  checkRefused(function("%m: memref<f32>, %x: f32",
                        "linalg.fill ins(%x : f32) outs(%m : memref<f32>)"),
               "cannot lower 'linalg.fill'");
  checkRefused(
      function(
          "%m: memref<2x3xf32>",
          "vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>"),
      "does not lay");
  checkRefused(function("%m: memref<2x2xf32>, %i: index, %k: vector<2x2xi1>, "
                        "%v: vector<2x2xf32>",
                        "vector.compressstore %m[%i, %i], %k, %v : "
                        "memref<2x2xf32>, vector<2x2xi1>, vector<2x2xf32>"),
               "one dimension");
  checkRefused("%c = arith.constant 1 : i32", "outside any function");
  checkRefused(
      function("%m: memref<i7>, %x: i7",
               "%r = memref.atomic_rmw addi %x, %m[] : (i7, memref<i7>) -> i7"),
      "no atomic access");
  checkRefused(
      function("%m: memref<i128>, %x: i128",
               "memref.atomic_rmw ori %x, %m[] : (i128, memref<i128>) -> i128"),
      "more than 64 bits");
  checkRefused(function("", "arith.constant dense<1> : memref<2xi8>"),
               "no buffer holds");
  checkRefused(
      function("%i: index", "affine.apply affine_map<(i) -> (i mod -2)>(%i)"),
      "non-positive");
  checkRefused(
      function("%x: i32",
               "%y = builtin.unrealized_conversion_cast %x : i32 to f32"),
      "do not lower to the same type");
  checkRefused(function("", "%m = memref.alloc() {alignment = 4294967296} "
                            ": memref<f32>"),
               "alignment");
  checkRefused(function("%a: memref<*xf32>",
                        "memref.copy %a, %a : memref<*xf32> to memref<*xf32>"),
               "64-bit", "index-bitwidth=32");
  checkRefused("memref.global @g : memref<2xf32, strided<[-1]>>", "statically");
  checkRefused("func.func private @f(memref<?xf32>) attributes {llvm.bareptr}",
               "bare pointer");
  checkRefused("func.func private @g(memref<f32>) attributes {llvm.bareptr}" +
                   function("", "%g = constant @g : (memref<f32>) -> ()"),
               "indirect call");
  checkRefused("func.func private @f() attributes {llvm.linkage = 1}",
               "llvm.linkage");
  checkRefused("func.func private @f() attributes {func.varargs = true, "
               "llvm.emit_c_interface}",
               "variadic");
  checkRefused(function("", ""), "index bitwidth", "index-bitwidth=7");
}
