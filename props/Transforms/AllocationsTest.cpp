// Where transformed code allocates, with what, and how it is aligned.

#include "props/Transforms/Outcomes.h"

using namespace assay::test;

TEST_CASE("a wrapper's buffer is as aligned as each allocation it stands for") {
  CHECK_THAT(outputOf(R"(
    func.func @f(%c: i1) -> memref<vector<16xf32>> {
      %m = memref.alloc() : memref<vector<16xf32>>
      %n = memref.alloc() {alignment = 4} : memref<vector<16xf32>>
      %r = arith.select %c, %m, %n : memref<vector<16xf32>>
      return %r : memref<vector<16xf32>>
    })",
                      wrapMemRefs),
             contains("memref.alloc() {alignment = 64 : i64}"));
}

TEST_CASE("a result's promise never lowers the alignment of its buffer") {
  auto [element, bytes] = GENERATE(
      table<std::string, std::string>({{"vector<16xf32>", "64"},
                                       {"vector<f32>", "16"},
                                       {"vector<8x!llvm.ptr>", "64"},
                                       {"vector<256x256xf32>", "1024"}}));
  std::string type = "memref<" + element + ">";
  CHECK_THAT(outputOf("func.func @f() -> (" + type +
                          " {llvm.align = 4}) { %m = memref.alloc() : " + type +
                          " return %m : " + type + " }",
                      wrapMemRefs),
             contains("memref.alloc() {alignment = " + bytes + " : i64}"));
}

TEST_CASE("a program's own free is never the one that dealloc calls") {
  std::string own = "func.func @free(%p: !llvm.ptr) { return }\n";
  std::string user = "func.func @f(%m: memref<i8>) {\n"
                     "memref.dealloc %m : memref<i8>\nreturn }\n";
  checkLeftAlone(own + user, toLLVM, "runtime function");
  checkLeftAlone(user + own, toLLVM, "runtime function");
}

TEST_CASE("a core needs no alignment of its out-parameter") {
  auto filling = [](const std::string &attributes) {
    return R"(func.func @f(%x: f32, %i: index) -> memref<4xf32> {
      %m = memref.alloc() {alignment = 64} : memref<4xf32>
      memref.store %x, %m[%i] )" +
           attributes + " : memref<4xf32>\nreturn %m : memref<4xf32> }";
  };
  CHECK_THAT(outputOf(filling(""), wrapMemRefs), !contains("memref.copy"));
  CHECK_THAT(outputOf(filling("{alignment = 64}"), wrapMemRefs),
             contains("memref.copy %alloc, %arg2"));
  CHECK_THAT(outputOf(R"(
    func.func private @read(%m: memref<4xf32>) {
      %aligned = memref.assume_alignment %m, 64 : memref<4xf32>
      return
    }
    func.func @f() -> memref<4xf32> {
      %m = memref.alloc() {alignment = 64} : memref<4xf32>
      call @read(%m) : (memref<4xf32>) -> ()
      return %m : memref<4xf32>
    })",
                      wrapMemRefs),
             contains("memref.copy"));
}

TEST_CASE("a region that may run on other threads has its own stack slots") {
  std::string output = outputOf(R"(
    func.func private @see(memref<*xf32>)
    func.func @f(%m: memref<4xf32>) {
      omp.teams {
        %any = memref.cast %m : memref<4xf32> to memref<*xf32>
        func.call @see(%any) : (memref<*xf32>) -> ()
        omp.terminator
      }
      return
    })",
                                toLLVM);
  REQUIRE_THAT(output, contains("llvm.alloca"));
  CHECK(output.find("omp.teams") < output.find("llvm.alloca"));
}

TEST_CASE("an allocator with another calling convention is refused") {
  checkLeftAlone(R"(
    llvm.func fastcc @malloc(i64) -> !llvm.ptr
    func.func @f() -> memref<f32> {
      %m = memref.alloc() : memref<f32>
      return %m : memref<f32>
    })",
                 toLLVM, "also needed for a runtime function");
}

TEST_CASE("a wrapper allocates nothing that a guard would have refused") {
  std::string output = outputOf(R"(
    func.func @f(%n: index, %ok: i1, %x: f32) -> tensor<?xf32> {
      cf.assert %ok, "n is positive"
      %t = tensor.splat %x[%n] : tensor<?xf32>
      return %t : tensor<?xf32>
    })",
                                "assay-dps-wrap");
  CHECK_THAT(output, contains("arith.maxsi %arg0, %c0"));
}
