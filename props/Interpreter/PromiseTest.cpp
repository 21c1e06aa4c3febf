// Each promise is kept once and broken once.

#include "props/Interpreter/Running.h"

using namespace assay;
using namespace assay::test;

/// Runs `body` where `%p` points to 16 bytes of 1s, aligned to 16, and `%q` to
/// the fifth of them.
static std::string withPointers(const std::string &body,
                                const std::string &rest = "") {
  return resultOf("i32", R"(
    %one = llvm.mlir.constant(1 : i32) : i32
    %ones = llvm.mlir.constant(dense<1> : vector<4xi32>) : vector<4xi32>
    %true = llvm.mlir.constant(true) : i1
    %null = llvm.mlir.zero : !llvm.ptr
    %p = llvm.alloca %one x vector<4xi32> : (i32) -> !llvm.ptr
    llvm.store %ones, %p : vector<4xi32>, !llvm.ptr
    %q = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  )" + body,
                  rest);
}

static const std::string loadFirst = "\n%r = llvm.load %p : !llvm.ptr -> i32";

/// Calls `@f(%a, %b)` with `arguments`, and gives what it returns.
static std::string callWith(const std::string &arguments,
                            const std::string &onFirst, const std::string &body,
                            const std::string &onFunction = "") {
  return withPointers("%r = llvm.call @f(" + arguments +
                          ") : (!llvm.ptr, !llvm.ptr) -> i32",
                      "llvm.func @f(%a: !llvm.ptr {" + onFirst +
                          "}, %b: !llvm.ptr) -> i32 attributes {" + onFunction +
                          "} {\n"
                          "%seven = llvm.mlir.constant(7 : i32) : i32\n" +
                          body + "\nllvm.return %r : i32\n}");
}

static const std::string readA = "%r = llvm.load %a : !llvm.ptr -> i32";
static const std::string writeAReadB = R"(llvm.store %seven, %a : i32, !llvm.ptr
                                          %r = llvm.load %b : !llvm.ptr -> i32)";

TEST_CASE("an access must be as aligned as it says") {
  CHECK(withPointers("%r = llvm.load %q : !llvm.ptr -> i32") == "1");
  CHECK_THAT(
      withPointers("%r = llvm.load %q {alignment = 8} : !llvm.ptr -> i32"),
      contains("misaligned"));
  CHECK_THAT(withPointers("%v = llvm.load %q : !llvm.ptr -> vector<2xi32>" +
                          loadFirst),
             contains("misaligned"));
  CHECK_THAT(withPointers(R"("llvm.intr.memcpy"(%p, %q, %one)
      <{isVolatile = false, arg_attrs = [{}, {llvm.align = 8}, {}]}>
      : (!llvm.ptr, !llvm.ptr, i32) -> ())" +
                          loadFirst),
             contains("poison used as an address"));
}

TEST_CASE("a buffer is no more aligned than was asked") {
  auto [allocation, access] = GENERATE(table<std::string, std::string>(
      {{"memref.alloc()",
        "%v = memref.load %m[%c0] {alignment = 8} : memref<2xi32>"},
       {"memref.alloca()", "%v = vector.load %m[%c0] {alignment = 8} : "
                           "memref<2xi32>, vector<2xi32>"},
       {"memref.alloc()", R"(%n = memref.assume_alignment %m, 8 : memref<2xi32>
                            %v = memref.load %n[%c0] : memref<2xi32>)"}}));
  auto run = [&, allocation = allocation,
              access = access](const std::string &attributes) {
    return resultOf("index",
                    "%c0 = arith.constant 0 : index\n%m = " + allocation +
                        attributes + " : memref<2xi32>\n" + access +
                        "\n%r = arith.constant 5 : index");
  };
  CHECK(run(" {alignment = 8}") == "5");
  CHECK_THAT(run(""), contains("undefined"));
}

TEST_CASE("an assumption must hold") {
  CHECK(withPointers(R"(%n = llvm.mlir.constant(16 : i64) : i64
      llvm.intr.assume %true ["align"(%p, %n : !llvm.ptr, i64)] : i1)" +
                     loadFirst) == "1");
  std::string assumption = GENERATE(
      as<std::string>(),
      "%no = llvm.mlir.constant(false) : i1\nllvm.intr.assume %no : i1",
      R"(%n = llvm.mlir.constant(16 : i64) : i64
         llvm.intr.assume %true ["align"(%q, %n : !llvm.ptr, i64)] : i1)",
      R"(llvm.intr.assume %true ["nonnull"(%null : !llvm.ptr)] : i1)",
      R"(llvm.intr.assume %true ["separate_storage"(%p, %q : !llvm.ptr, !llvm.ptr)] : i1)");
  CHECK_THAT(withPointers(assumption + loadFirst), contains("undefined"));
}

TEST_CASE("a stack buffer holds values only within its lifetime") {
  std::string end = "llvm.intr.lifetime.end %p : !llvm.ptr\n";
  CHECK(withPointers(end + loadFirst) == "poison");
  CHECK_THAT(
      withPointers(end + "llvm.store %one, %p : i32, !llvm.ptr" + loadFirst),
      contains("outside the lifetime"));
  CHECK(withPointers(R"(%s = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
      llvm.intr.lifetime.start %s : !llvm.ptr
      llvm.store %one, %s : i32, !llvm.ptr
      %r = llvm.load %s : !llvm.ptr -> i32)") == "1");
  CHECK_THAT(
      withPointers("llvm.intr.lifetime.start %p : !llvm.ptr" + loadFirst),
      contains("outside the lifetime"));
}

TEST_CASE("the flags of getelementptr give poison when broken") {
  auto offset = [](const std::string &how) {
    return withPointers("%g = llvm.getelementptr " + how +
                        R"( : (!llvm.ptr) -> !llvm.ptr, i32
        %c = llvm.icmp "eq" %g, %p : !llvm.ptr
        %r = llvm.zext %c : i1 to i32)");
  };
  CHECK(offset("inbounds %q[-1]") == "1");
  CHECK(offset("inbounds %q[4]") == "poison");
  CHECK(offset("nuw %q[-1]") == "poison");
  CHECK(offset("%null[-1]") == "0");
  CHECK(offset("nusw %null[-1]") == "poison");
}

TEST_CASE("the attributes of an argument are checked on each call") {
  auto [attribute, kept, broken, outcome] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"llvm.align = 8", "%p, %p", "%q, %q", "poison used as an address"},
           {"llvm.nonnull, llvm.noundef", "%p, %p", "%null, %p", "noundef"},
           {"llvm.dereferenceable = 16", "%p, %p", "%q, %q",
            "not dereferenceable"},
           {"llvm.dereferenceable_or_null = 16", "%p, %p", "%q, %q",
            "not dereferenceable"}}));
  CHECK(callWith(kept, attribute, readA) == "1");
  CHECK_THAT(callWith(broken, attribute, readA), contains(outcome));
}

TEST_CASE("a range holds on the callee's side and on the caller's") {
  std::string range = "{llvm.range = #llvm.constant_range<i32, 2, 5>}";
  std::string identity = " { llvm.return %x : i32 }";
  CHECK(withPointers("%r = llvm.call @f(%one) : (i32) -> i32",
                     "llvm.func @f(%x: i32) -> (i32 " + range + ")" +
                         identity) == "poison");
  CHECK(withPointers("%r = llvm.call @f(%one) : (i32 " + range + ") -> i32",
                     "llvm.func @f(%x: i32) -> i32" + identity) == "poison");
  CHECK(withPointers("%two = llvm.add %one, %one : i32\n%r = llvm.call "
                     "@f(%two) : (i32) -> i32",
                     "llvm.func @f(%x: i32 " + range + ") -> i32" + identity) ==
        "2");
}

TEST_CASE("byval gives the callee a copy") {
  CHECK(callWith("%p, %p", "", writeAReadB) == "7");
  CHECK(callWith("%p, %p", "llvm.byval = i32", writeAReadB) == "1");
}

TEST_CASE("noalias forbids only bytes that are written and shared") {
  CHECK(callWith("%p, %q", "llvm.noalias", writeAReadB) == "1");
  CHECK(callWith("%p, %p", "llvm.noalias",
                 "%x = llvm.load %b : !llvm.ptr -> i32\n" + readA) == "1");
  CHECK(callWith("%p, %p", "llvm.noalias",
                 R"(%c = llvm.icmp "eq" %a, %b : !llvm.ptr
                                              %r = llvm.zext %c : i1 to i32)") ==
        "1");
  CHECK_THAT(callWith("%p, %p", "llvm.noalias", writeAReadB),
             contains("undefined: broken promise"));
  CHECK_THAT(
      resultOf(
          "i32", R"(%m = memref.alloca() : memref<i32>
      %r = call @f(%m, %m) : (memref<i32>, memref<i32>) -> i32)",
          R"(func.func @f(%a: memref<i32> {llvm.noalias}, %b: memref<i32>) -> i32 {
        %x = arith.constant 1 : i32
        memref.store %x, %a[] : memref<i32>
        %r = memref.load %b[] : memref<i32>
        return %r : i32
      })"),
      contains("llvm.noalias"));
}

TEST_CASE("an access through an argument must be of a kind that it allows") {
  CHECK(callWith("%p, %p", "llvm.writeonly", writeAReadB) == "7");
  CHECK_THAT(callWith("%p, %p", "llvm.readonly", writeAReadB),
             contains("llvm.readonly"));
  CHECK_THAT(callWith("%p, %p", "llvm.writeonly", readA),
             contains("llvm.writeonly"));
  CHECK_THAT(withPointers(R"(%k = llvm.call @f(%p) : (!llvm.ptr) -> !llvm.ptr
                             %r = llvm.load %k : !llvm.ptr -> i32)",
                          "llvm.func @f(%a: !llvm.ptr {llvm.nocapture}) -> "
                          "!llvm.ptr { llvm.return %a : !llvm.ptr }"),
             contains("captured"));
}

TEST_CASE("memory effects cover all but a call's own buffers") {
  auto effects = [](const std::string &onArguments) {
    return "memory_effects = #llvm.memory_effects<other = none, argMem = " +
           onArguments +
           ", inaccessibleMem = none, errnoMem = none, targetMem0 = none, "
           "targetMem1 = none>";
  };
  CHECK(callWith("%p, %p", "", readA, effects("read")) == "1");
  CHECK_THAT(callWith("%p, %p", "", writeAReadB, effects("read")),
             contains("memory_effects"));
  CHECK(callWith("%p, %p", "",
                 R"(%s = llvm.alloca %seven x i32 : (i32) -> !llvm.ptr
      llvm.store %seven, %s : i32, !llvm.ptr
      %r = llvm.load %s : !llvm.ptr -> i32)",
                 effects("none")) == "7");
}

TEST_CASE("a tail call must leave its caller's stack alone") {
  auto call = [](const std::string &body) {
    return withPointers(
        "%r = llvm.call tail @f(%p, %one) : (!llvm.ptr, i32) -> i32",
        "llvm.func @f(%a: !llvm.ptr, %x: i32) -> i32 {\n" + body +
            "\nllvm.return %r : i32 }");
  };
  CHECK(call("%r = llvm.add %x, %x : i32") == "2");
  CHECK_THAT(call(readA), contains("undefined: broken promise"));
}

TEST_CASE("a promise that is not modelled is unsupported") {
  CHECK_THAT(callWith("%p, %p", "llvm.inalloca = i32", readA),
             contains("unsupported"));
  CHECK_THAT(callWith("%p, %p", "", readA, "no_nans_fp_math = true"),
             contains("unsupported"));
  CHECK(callWith("%p, %p", "mine.note, llvm.inreg", readA, "no_inline") == "1");
}

TEST_CASE("distinct objects may interleave, but not overlap") {
  auto from = [](const std::string &offset) {
    std::string odd = "memref<2xi8, strided<[2], offset: " + offset + ">>";
    return resultOf("index", R"(%c0 = arith.constant 0 : index
        %m = memref.alloca() : memref<6xi8>
        %x = memref.subview %m[0] [2] [2] : memref<6xi8> to memref<2xi8, strided<[2]>>
        %y = memref.subview %m[)" +
                                 offset + "] [2] [2] : memref<6xi8> to " + odd +
                                 "\n%a, %b = memref.distinct_objects %x, %y : "
                                 "memref<2xi8, strided<[2]>>, " +
                                 odd + "\n%v = memref.load %b[%c0] : " + odd +
                                 "\n%r = arith.constant 5 : index");
  };
  CHECK(from("1") == "5");
  CHECK_THAT(from("2"), contains("poison memref"));
}

TEST_CASE("fast-math flags hold on reductions and selects") {
  std::string nan =
      "%v = arith.constant dense<[1.0, 0x7FC00000]> : vector<2xf32>\n";
  CHECK(
      resultOf(
          "f32",
          nan +
              "%r = vector.reduction <maxnumf>, %v : vector<2xf32> into f32") ==
      "1");
  CHECK(resultOf("f32", nan + "%r = vector.reduction <maxnumf>, %v "
                              "fastmath<nnan> : vector<2xf32> into f32") ==
        "poison");
  CHECK(resultOf("vector<2xf32>", nan + R"(%c = arith.constant true
      %r = llvm.select %c, %v, %v {fastmathFlags = #llvm.fastmath<nnan>} : i1, vector<2xf32>)") ==
        "[1, poison]");
}
