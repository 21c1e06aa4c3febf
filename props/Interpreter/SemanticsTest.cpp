#include "assay/Execute/Run.h"
#include "props/Support/Testing.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace assay::test;

/// What `assay run` would print, errors included.
static std::string runModule(const std::string &text,
                             uint64_t fuel = 1'000'000) {
  RunOptions options;
  options.fuel = fuel;
  std::string output;
  llvm::raw_string_ostream stream(output);
  auto results = runFunction(*parse(text), options, stream);
  return output +
         (results ? llvm::join(*results, " ") : toString(results.takeError()));
}

/// Runs `body`, which has some constants at hand and must define `%r`.
static std::string run(const std::string &type, const std::string &body) {
  return runModule("func.func @main() -> " + type + R"( {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %zero = arith.constant 0 : i8
    %one = arith.constant 1 : i8
    %max = arith.constant 127 : i8
    )" + body +
                   "\nreturn %r : " + type + "\n}");
}

TEST_CASE("broken promises and unwritten memory give poison") {
  CHECK(run("i8", "%r = arith.addi %max, %one : i8") == "-128");
  CHECK(run("i8", "%r = arith.addi %max, %one overflow<nsw> : i8") == "poison");
  CHECK(run("i8", "%r = arith.addi %max, %one overflow<nuw> : i8") == "-128");
  CHECK(run("i8", "%r = arith.shli %one, %max : i8") == "poison");
  CHECK(run("i8", R"(%f = arith.constant 300.0 : f32
                     %r = arith.fptosi %f : f32 to i8)") == "poison");
  CHECK(run("memref<2xi8>", R"(%r = memref.alloc() : memref<2xi8>
                               memref.store %max, %r[%c1] : memref<2xi8>)") ==
        "[poison, 127]");
}

TEST_CASE("integers may have any width") {
  CHECK(run("i128", R"(%a = arith.constant 18446744073709551616 : i128
                       %m = memref.alloca() : memref<i128>
                       memref.store %a, %m[] : memref<i128>
                       %b = memref.load %m[] : memref<i128>
                       %r = arith.addi %a, %b : i128)") ==
        "36893488147419103232");
  CHECK(run("i3", "%r = arith.trunci %max : i8 to i3") == "-1");
}

TEST_CASE("each kind of undefined behaviour is caught") {
  auto [body, message] = GENERATE(table<std::string, std::string>({
      {"%r = memref.load %m[%c4] : memref<4xi8>", "out of bounds: index [4]"},
      {"memref.dealloc %m : memref<4xi8>\n%r = memref.load %m[%c0] : "
       "memref<4xi8>",
       "use after free"},
      {R"(memref.dealloc %m : memref<4xi8>
          memref.dealloc %m : memref<4xi8>
          %r = arith.constant 0 : i8)",
       "double free"},
      {R"(%s = memref.alloca() : memref<i8>
          memref.dealloc %s : memref<i8>
          %r = arith.constant 0 : i8)",
       "invalid free"},
      {R"(%s = memref.alloca_scope -> memref<i8> {
            %a = memref.alloca() : memref<i8>
            memref.alloca_scope.return %a : memref<i8>
          }
          %r = memref.load %s[] : memref<i8>)",
       "use after return"},
      {"%r = arith.divsi %one, %zero : i8", "division by zero"},
      {R"(%p = ub.poison : i1
          scf.if %p {}
          %r = arith.constant 0 : i8)",
       "poison used as a branch condition"},
      {R"(%s = arith.muli %c0, %c1 : index
          scf.for %i = %c0 to %c4 step %s {}
          %r = arith.constant 0 : i8)",
       "step is not positive"},
      {R"(%d = memref.cast %m : memref<4xi8> to memref<?xi8>
          %bad = memref.cast %d : memref<?xi8> to memref<5xi8>
          %r = memref.load %bad[%c0] : memref<5xi8>)",
       "poison memref"},
  }));
  CHECK_THAT(run("i8", "%m = memref.alloc() : memref<4xi8>\n" + body),
             contains(message));
}

TEST_CASE("a bad view that is not used is harmless") {
  CHECK(run("i8", R"(%m = memref.alloca(%c1) : memref<?xi8>
                     %v = memref.subview %m[%c4] [2] [1]
                         : memref<?xi8> to memref<2xi8, strided<[1], offset: ?>>
                     %r = arith.addi %one, %one : i8)") == "2");
}

TEST_CASE("a report has the op, the calls and the buffer's life") {
  std::string report =
      runModule(R"(func.func private @read(%m: memref<i8>) -> i8 {
      %v = memref.load %m[] : memref<i8> loc("a.mlir":2:1)
      return %v : i8
    }
    func.func @main() -> i8 {
      %m = memref.alloc() : memref<i8> loc("a.mlir":6:1)
      memref.dealloc %m : memref<i8> loc("a.mlir":7:1)
      %v = call @read(%m) : (memref<i8>) -> i8 loc("a.mlir":8:1)
      return %v : i8
    })");
  CHECK(report == R"(undefined behavior: use after free
  at memref.load in @read (a.mlir:2:1)
  called by func.call in @main (a.mlir:8:1)
  allocated by memref.alloc in @main (a.mlir:6:1)
  freed by memref.dealloc in @main (a.mlir:7:1))");
}

TEST_CASE("a store to a constant is undefined") {
  CHECK_THAT(runModule(R"(memref.global constant @g : memref<i8> = dense<1>
    func.func @main() {
      %g = memref.get_global @g : memref<i8>
      %v = memref.load %g[] : memref<i8>
      memref.store %v, %g[] : memref<i8>
      return
    })"),
             contains("store to a constant"));
}

TEST_CASE("limits end a run with a message") {
  const char *endless =
      "func.func @main() { call @main() : () -> ()\n return }";
  CHECK_THAT(runModule(endless, UINT64_MAX), contains("recursion is too deep"));
  CHECK_THAT(runModule(endless, 10), contains("out of fuel"));
  CHECK_THAT(run("memref<4294967296x4294967296xi8>",
                 "%r = memref.alloc() : memref<4294967296x4294967296xi8>"),
             contains("memory limit"));
}

TEST_CASE("an update in place does not show through the old tensor") {
  CHECK(run("tensor<2xi8>", R"(%t = tensor.splat %one : tensor<2xi8>
      %u = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t) -> tensor<2xi8> {
        %old = tensor.extract %a[%c0] : tensor<2xi8>
        %new = arith.addi %old, %one : i8
        %b = tensor.insert %new into %a[%c0] : tensor<2xi8>
        scf.yield %b : tensor<2xi8>
      }
      %r = arith.subi %u, %t : tensor<2xi8>)") == "[4, 0]");
}

TEST_CASE("a strided transfer gathers from the slower side") {
  CHECK(run("memref<2xi8, 1>",
            R"(%t = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi8>
      %m = bufferization.to_buffer %t : tensor<5xi8> to memref<5xi8>
      %r = memref.alloc() : memref<2xi8, 1>
      %tag = memref.alloca() : memref<1xi32>
      %c2 = arith.constant 2 : index
      memref.dma_start %m[%c0], %r[%c0], %c2, %tag[%c0], %c4, %c1
          : memref<5xi8>, memref<2xi8, 1>, memref<1xi32>)") == "[1, 5]");
}

TEST_CASE("values that are too large end a run with a message") {
  CHECK_THAT(run("i8", R"(%r = arith.constant 0 : i8
      %t = tensor.empty() : tensor<1xvector<4294967296x4294967296xi8>>)"),
             contains("over 16 MiB"));
  CHECK_THAT(run("i8", R"(%r = arith.constant 0 : i8
      %z = llvm.mlir.zero : !llvm.array<100000000000 x array<0 x i8>>)"),
             contains("over 16 MiB"));
  CHECK_THAT(run("tensor<100000000000x0xi8>",
                 "%r = tensor.empty() : tensor<100000000000x0xi8>"),
             contains("[], ...]"));
  CHECK_THAT(runModule(R"(func.func private @printMemrefI8(tensor<*xi8>)
    func.func @main() {
      %t = tensor.empty() : tensor<100000000000x0xi8>
      %u = tensor.cast %t : tensor<100000000000x0xi8> to tensor<*xi8>
      call @printMemrefI8(%u) : (tensor<*xi8>) -> ()
      return
    })"),
             contains("out of fuel"));
  CHECK_THAT(runModule("func.func @main() {\n"
                       "%v = ub.poison : vector<100000xi8>\nreturn }",
                       1000),
             contains("out of fuel"));
}

TEST_CASE("each iteration of a forall sees the shared outputs whole") {
  CHECK(run("tensor<2xi8>", R"(%t = tensor.splat %one : tensor<2xi8>
      %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi8> {
        %u = tensor.insert %max into %o[%i] : tensor<2xi8>
      })") == "[1, 1]");
}

TEST_CASE("a namesake of a built-in function is an external one") {
  CHECK(runModule(R"(func.func private @malloc(index) -> memref<?xi8>
    func.func @main() -> index {
      %c0 = arith.constant 0 : index
      %m = call @malloc(%c0) : (index) -> memref<?xi8>
      %n = memref.dim %m, %c0 : memref<?xi8>
      return %n : index
    })") == "4");
}

TEST_CASE("poison starts and stops where the ops' definitions say") {
  CHECK(run("tensor<?xi8>", R"(%p = ub.poison : index
      %r = tensor.splat %one[%p] : tensor<?xi8>)") == "poison");
  CHECK(run("tensor<4x4xi8>", R"(%t = tensor.splat %one : tensor<4x4xi8>
      %s = tensor.splat %max[%c1, %c4] : tensor<?x?xi8>
      %r = tensor.insert_slice %s into %t[0, 0] [%c4, %c1] [1, 1]
          : tensor<?x?xi8> into tensor<4x4xi8>)") == "poison");
  CHECK(run("index", R"(%n = arith.constant -1 : index
      %r = affine.linearize_index disjoint [%n, %c1] by (8) : index)") == "-7");
  CHECK(run("i8", R"(%p = llvm.mlir.poison : !llvm.struct<(i8)>
      %f = llvm.freeze %p : !llvm.struct<(i8)>
      %r = llvm.extractvalue %f[0] : !llvm.struct<(i8)>)") == "0");
  CHECK_THAT(run("vector<2xi8>", R"(%t = tensor.splat %one : tensor<2xi8>
      %p = ub.poison : vector<2xi1>
      %r = vector.transfer_read %t[%c0], %zero, %p
          : tensor<2xi8>, vector<2xi8>)"),
             contains("poison used as a mask"));
  CHECK(run("index", R"(%p = ub.poison : memref<?xi8>
      %r = memref.dim %p, %c0 : memref<?xi8>)") == "poison");
  CHECK_THAT(run("index", R"(%p = ub.poison : memref<*xi8>
      %r = memref.dim %p, %c0 : memref<*xi8>)"),
             contains("no such dimension"));
}
