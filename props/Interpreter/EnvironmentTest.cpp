// Globals, data layouts, undef, and the edges of shapes and scopes.

#include "props/Interpreter/Running.h"

using namespace assay;
using namespace assay::test;

TEST_CASE("a declared global holds the same values in either form") {
  auto inMemRef = [](const std::string &name) {
    return "memref.global \"private\" @" + name + " : memref<2x2xf32>\n" +
           mainOf("vector<2xf32>",
                  "%g = memref.get_global @" + name + R"( : memref<2x2xf32>
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %r = vector.load %g[%c1, %c0] : memref<2x2xf32>, vector<2xf32>)");
  };
  std::string values = runMain(inMemRef("w")).text;
  CHECK_THAT(values, !contains("poison"));
  CHECK(
      values ==
      resultOf(
          "vector<2xf32>", R"(%g = llvm.mlir.addressof @w : !llvm.ptr
      %p = llvm.getelementptr %g[2] : (!llvm.ptr) -> !llvm.ptr, f32
      %r = llvm.load %p {alignment = 4} : !llvm.ptr -> vector<2xf32>)",
          "llvm.mlir.global external @w() : !llvm.array<2 x array<2 x f32>>"));
  CHECK(values != runMain(inMemRef("other")).text);
  CHECK(values != runMain(inMemRef("w"), [](Machine &machine) {
                    machine.globalSeed = 1;
                  }).text);
}

TEST_CASE("constructors run first, by their priority") {
  auto constructor = [](const std::string &name, const std::string &op) {
    return "llvm.func @" + name + R"(() {
      %p = llvm.mlir.addressof @g : !llvm.ptr
      %v = llvm.load %p : !llvm.ptr -> i32
      %k = llvm.mlir.constant(3 : i32) : i32
      %w = )" +
           op + R"( %v, %k : i32
      llvm.store %w, %p : i32, !llvm.ptr
      llvm.return
    }
    )";
  };
  CHECK(resultOf("i32", R"(%p = llvm.mlir.addressof @g : !llvm.ptr
                           %r = llvm.load %p : !llvm.ptr -> i32)",
                 constructor("add", "llvm.add") +
                     constructor("mul", "llvm.mul") + R"(
      llvm.mlir.global internal @g(1 : i32) : i32
      llvm.mlir.global_ctors ctors = [@mul, @add], priorities = [9 : i32, 2 : i32],
          data = [#llvm.zero, #llvm.zero])") == "12");
}

TEST_CASE("undef is some value, and not poison") {
  std::string undef = "%u = llvm.mlir.undef : i8\n%z = llvm.mlir.zero : i8\n";
  MainRun masked = runMain(mainOf("i8", undef + "%r = llvm.and %u, %z : i8"));
  CHECK(masked.text == "0");
  CHECK(masked.results[0].taint == Arbitrary);
  CHECK(
      runMain(mainOf("i8", "%r = llvm.mlir.undef : i8")).results[0].isUndef());
  CHECK_THAT(resultOf("i8", undef + "%r = llvm.udiv %z, %u : i8"),
             contains("undef used as a divisor"));
}

TEST_CASE("unsigned and boolean attributes extend with zeros") {
  CHECK(resultOf("i32", R"(%a = llvm.mlir.constant(255 : ui8) : i32
                           %b = llvm.mlir.constant(true) : i32
                           %r = llvm.add %a, %b : i32)") == "256");
}

TEST_CASE("index has the width of the data layout") {
  auto under = [](const std::string &layout, const std::string &body) {
    return runMain("module attributes {dlti.dl_spec = #dlti.dl_spec<" + layout +
                   ">} {\n" + mainOf("index", body) + "}")
        .text;
  };
  std::string narrow = "index = 32 : i32";
  CHECK(under(narrow, "%r = index.sizeof") == "32");
  CHECK(under(narrow, R"(%a = arith.constant 2147483647 : index
                         %r = affine.apply affine_map<(d) -> (d + 1)>(%a))") ==
        "-2147483648");
  CHECK(under(narrow, R"(%a = arith.constant -2 : index
                         %b = arith.constant 2 : index
                         %r = arith.divui %a, %b : index)") == "2147483647");
  CHECK_THAT(under(R"("dlti.endianness" = "big")", "%r = index.sizeof"),
             contains("unsupported"));
}

TEST_CASE("a layout in LLVM's notation must be one that memory has") {
  auto under = [](const std::string &layout) {
    return runMain("module attributes {llvm.data_layout = \"" + layout +
                   "\"} {" + mainOf("index", "%r = index.sizeof") + "}")
        .text;
  };
  CHECK(under("e-p270:32:32-i64:64") == "64");
  CHECK_THAT(under("e-p:32:32"), contains("unsupported"));
  CHECK_THAT(under("E-i64:64"), contains("unsupported"));
}

TEST_CASE("an empty slice may start past the end") {
  auto slice = [](const std::string &size) {
    return resultOf("tensor<2xi8>", "%n = arith.constant " + size + R"( : index
        %at = arith.constant 5 : index
        %t = arith.constant dense<[1, 2]> : tensor<2xi8>
        %s = tensor.extract_slice %t[%at] [%n] [1] : tensor<2xi8> to tensor<?xi8>
        %r = tensor.insert_slice %s into %t[%at] [%n] [1] : tensor<?xi8> into tensor<2xi8>)");
  };
  CHECK(slice("0") == "[1, 2]");
  CHECK(slice("1") == "poison");
}

TEST_CASE("operands whose shapes disagree are undefined") {
  CHECK_THAT(resultOf("tensor<?xi8>", R"(%c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %a = tensor.empty(%c1) : tensor<?xi8>
      %b = tensor.empty(%c2) : tensor<?xi8>
      %r = arith.addi %a, %b : tensor<?xi8>)"),
             contains("undefined: operands disagree"));
}

TEST_CASE("a stack buffer dies with the iteration that made it") {
  CHECK_THAT(resultOf("i8", R"(%outer = memref.alloca() : memref<i8>
      %m = affine.for %i = 0 to 1 iter_args(%a = %outer) -> memref<i8> {
        %inner = memref.alloca() : memref<i8>
        affine.yield %inner : memref<i8>
      }
      %r = memref.load %m[] : memref<i8>)"),
             contains("use after return"));
}
