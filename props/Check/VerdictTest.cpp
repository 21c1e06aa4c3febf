// A pass means that all that changed was compared, and that no run disagreed.

#include "assay/Check/Oracle.h"
#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

/// Compares `text` with what replacing `from` by `to` makes of it.
static Outcome afterEdit(const std::string &text, const std::string &from,
                         const std::string &to,
                         const CheckOptions &options = {}) {
  size_t at = text.find(from);
  REQUIRE(at != std::string::npos);
  Outcome outcome = oracle().compare(
      *parse(text), *parse(std::string(text).replace(at, from.size(), to)),
      options);
  UNSCOPED_INFO(outcome.describe());
  return outcome;
}

TEST_CASE("each stored pair gets the verdict that it wants") {
  std::vector<std::string> files =
      findMlirFiles({ASSAY_SOURCE_DIR "/props/Check/pairs"});
  REQUIRE(files.size() > 20);
  for (const std::string &file : files) {
    Source source = llvm::cantFail(readSource(file));
    llvm::StringRef wanted = llvm::StringRef(source.text)
                                 .split("// WANT: ")
                                 .second.split('\n')
                                 .first;
    Outcome outcome = oracle().compare(*parse(source.chunks[0].text),
                                       *parse(source.chunks[1].text), {});
    INFO(file << ": " << outcome.describe());
    if (wanted == "no pass")
      CHECK(outcome.verdict != Verdict::Pass);
    else
      CHECK(nameOf(outcome.verdict).str() == wanted.str());
  }
}

TEST_CASE(
    "a function that was not compared counts only if it or a callee changed") {
  const std::string text = R"(
    func.func @plain(%a: i8) -> i8 { %r = arith.addi %a, %a : i8
      return %r : i8 }
    func.func private @helper() { "my.op"() {n = 1} : () -> ()
      return }
    func.func @opaque() { call @helper() : () -> ()
      return })";
  Outcome outcome = afterEdit(text, "%r = arith.addi",
                              "%u = arith.muli %a, %a : i8\n%r = arith.addi");
  CHECK(outcome.verdict == Verdict::Pass);
  REQUIRE(outcome.functions.size() == 2);
  CHECK(outcome.functions[1].name == "opaque");
  CHECK(outcome.functions[1].verdict == Verdict::Inconclusive);
  CHECK(afterEdit(text, "n = 1", "n = 2").why ==
        Reason{Reason::Unsupported, "my.op"});
  CHECK(
      afterEdit(
          text + R"("my.top"() ({ "my.op"() {m = 1} : () -> () }) : () -> ())",
          "m = 1", "m = 2")
          .why == Reason{Reason::Unsupported, "my.top"});
}

TEST_CASE("one input that meets an unknown op is not outvoted") {
  const std::string text = R"(func.func @f(%a: i8) -> i8 {
      %k = arith.constant 77 : i8
      %c = arith.cmpi eq, %a, %k : i8
      scf.if %c { %dead = arith.addi %a, %a : i8 }
      return %a : i8 })";
  CHECK(afterEdit(text, "%dead = arith.addi %a, %a : i8",
                  R"("my.op"() : () -> ())")
            .verdict == Verdict::Inconclusive);
}

TEST_CASE(
    "poison and NaN are no evidence, even beside an input that is left alone") {
  const std::string text =
      R"(func.func @f(%in: memref<f32>, %out: memref<f32> {llvm.noalias}) {
      %nan = arith.constant 0x7FC00000 : f32
      %x = memref.load %in[] : memref<f32>
      %y = arith.addf %x, %nan : f32
      memref.store %y, %out[] : memref<f32>
      return })";
  CHECK(afterEdit(text, "arith.addf", "arith.mulf").why.code ==
        Reason::NoEvidence);
}

TEST_CASE("a finding says which calling context it needs") {
  const std::string store = "memref.store %k, %b[] : memref<i8>\n",
                    load = "%x = memref.load %a[] : memref<i8>\n";
  auto function = [](const std::string &arguments, const std::string &body) {
    return "memref.global \"private\" @g : memref<i8> = dense<0>\nfunc.func "
           "private @out(memref<i8>)\nfunc.func @f(" +
           arguments + ") -> i8 {\n%k = arith.constant 99 : i8\n" + body +
           "return %x : i8 }";
  };
  SECTION("buffers that alias, unless an attribute forbids it") {
    CHECK(afterEdit(function("%a: memref<i8>, %b: memref<i8>", store + load),
                    store + load, load + store)
              .why.subject == "aliased-arguments");
    CHECK(afterEdit(function("%a: memref<i8> {llvm.noalias}, %b: memref<i8>",
                             store + load),
                    store + load, load + store)
              .verdict == Verdict::Pass);
  }
  SECTION("a second call") {
    std::string update = "memref.store %k, %a[] : memref<i8>\n";
    Outcome outcome =
        afterEdit(function("", "%a = memref.get_global @g : memref<i8>\n" +
                                   load + update),
                  update, "");
    CHECK_THAT(outcome.reason, contains("on a second call"));
  }
  SECTION("an external function that writes") {
    std::string call = "call @out(%a) : (memref<i8>) -> ()\n";
    CHECK(afterEdit(function("%a: memref<i8>", call + load), call + load,
                    load + call)
              .why.subject == "writing-externals");
  }
}

TEST_CASE("tensor arguments never alias, and a promised alignment is kept") {
  const std::string update =
      R"(func.func @f(%a: tensor<i8>, %b: tensor<i8>, %k: i8) -> (tensor<i8>, i8) {
      %r = tensor.insert %k into %a[] : tensor<i8>
      %x = tensor.extract %b[] : tensor<i8>
      return %r, %x : tensor<i8>, i8 })";
  CHECK(oracle()
            .check(*parse(update),
                   "one-shot-bufferize{bufferize-function-boundaries}", {})
            .verdict == Verdict::Pass);
  const std::string aligned = R"(func.func @f(%m: memref<i8>) -> i8 {
      %a = memref.assume_alignment %m, 64 : memref<i8>
      %x = memref.load %a[] : memref<i8>
      return %x : i8 })";
  CHECK(afterEdit(aligned, "64", "32").verdict == Verdict::Pass);
  CHECK_THAT(afterEdit(aligned, "64", "128").reason,
             contains("no more aligned than promised"));
}

TEST_CASE("external calls may change places only where their order is open") {
  auto twoCalls = [](const std::string &loop) {
    return R"(func.func private @out(index) -> i8
      func.func @f(%m: memref<2xi8>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        )" +
           loop + R"( {
          %j = arith.subi %i, %c0 : index
          %x = func.call @out(%j) : (index) -> i8
          memref.store %x, %m[%j] : memref<2xi8>
        }
        return })";
  };
  CHECK(afterEdit(twoCalls("scf.parallel (%i) = (%c0) to (%c2) step (%c1)"),
                  "%i, %c0", "%c1, %i")
            .verdict == Verdict::Pass);
  CHECK(afterEdit(twoCalls("scf.for %i = %c0 to %c2 step %c1"), "%i, %c0",
                  "%c1, %i")
            .isFinding());
}

TEST_CASE("a finding between floats says where, how many and how far") {
  const std::string text = R"(func.func @f() -> tensor<2x2xf32> {
      %r = arith.constant dense<[[1.0, 2.0], [4.0, 8.0]]> : tensor<2x2xf32>
      return %r : tensor<2x2xf32> })";
  CHECK(afterEdit(text, "4.0, 8.0", "5.0, 9.5").details ==
        "2 of 4 elements differ, the first at [1, 0]\nthe largest error is 1.5 "
        "absolute and 0.25 relative\n");
}

TEST_CASE("a finding between empty arrays gives their sizes") {
  const std::string text = R"(func.func @f() -> (tensor<0x?xi8>, i8) {
      %n = arith.constant 3 : index
      %t = tensor.empty(%n) : tensor<0x?xi8>
      %one = arith.constant 1 : i8
      return %t, %one : tensor<0x?xi8>, i8 })";
  CHECK_THAT(afterEdit(text, "constant 3", "constant 4").details,
             contains("[0, 3] have become [0, 4]"));
}

TEST_CASE("the mode for floats says which roundings may change") {
  auto verdictOf = [](const std::string &flags, FloatOptions::Mode mode) {
    CheckOptions options;
    options.floats.mode = mode;
    std::string tail = flags + " : f32\n";
    std::string left =
        "%s = arith.addf %a, %b " + tail + "%r = arith.addf %s, %c " + tail;
    std::string right =
        "%s = arith.addf %b, %c " + tail + "%r = arith.addf %a, %s " + tail;
    return afterEdit("func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {\n" +
                         left + "return %r : f32 }",
                     left, right, options)
        .verdict;
  };
  using enum FloatOptions::Mode;
  CHECK(verdictOf("", Auto) == Verdict::Finding);
  CHECK(verdictOf("", Rounding) == Verdict::Pass);
  CHECK(verdictOf("fastmath<reassoc>", Auto) == Verdict::Pass);
  CHECK(verdictOf("fastmath<reassoc>", Exact) == Verdict::Finding);
}

TEST_CASE("a finding keeps its complex inputs, and is found again on them") {
  const std::string text = R"(
    func.func @f(%z: complex<f32>, %t: tensor<2xcomplex<f16>>) -> f32 {
      %r = complex.re %z : complex<f32>
      return %r : f32 })";
  Outcome found = afterEdit(text, "complex.re", "complex.im");
  REQUIRE(found.isFinding());
  CHECK(!found.inputs.empty());
  CheckOptions stored;
  stored.entry = "f";
  stored.inputs = "[dense<(5.0, 6.0)> : tensor<complex<f32>>, "
                  "dense<(1.0, 2.0)> : tensor<2xcomplex<f16>>]";
  Outcome again = afterEdit(text, "complex.re", "complex.im", stored);
  CHECK(again.expected == "5");
  CHECK(again.actual == "6");
}

TEST_CASE("what a lowering is free to do at a pole or a misfit is no "
          "finding") {
  Outcome outcome = check(*parse(GENERATE(
                              R"(func.func @f() -> f32 {
    %tiny = arith.constant 1.0e-40 : f32
    %no_digits = math.expm1 %tiny fastmath<afn> : f32
    %beside_a_pole = math.log2 %no_digits fastmath<ninf> : f32
    return %beside_a_pole : f32
  })",
                              R"(func.func @f() -> complex<f64> {
    %z = complex.constant [1.0e30, 1.0] : complex<f64>
    %n = arith.constant -1 : i32
    %small = complex.powi %z, %n : complex<f64>, i32
    %large = complex.powi %small, %n : complex<f64>, i32
    %overflows_at_times = complex.cos %large : complex<f64>
    return %overflows_at_times : complex<f64>
  })",
                              R"(func.func @f(%m: memref<2xi32>) -> i32 {
    %least = arith.constant -9223372036854775808 : index
    %wraps = memref.reinterpret_cast %m to offset: [%least], sizes: [2], strides: [%least]
        : memref<2xi32> to memref<2xi32, strided<[?], offset: ?>>
    %x = affine.load %wraps[1] : memref<2xi32, strided<[?], offset: ?>>
    return %x : i32
  })",
                              R"(func.func @f(%m: memref<2x3xi32>) {
    %left = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1]>>
    %right = memref.subview %m[0, 1] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 1>>
    memref.copy %left, %right : memref<2x2xi32, strided<[3, 1]>> to memref<2x2xi32, strided<[3, 1], offset: 1>>
    return
  })",
                              R"(func.func @f(%x: i32) {
    %m = memref.alloc() : memref<2xi32>
    %c1 = arith.constant 1 : index
    memref.store %x, %m[%c1] {alignment = 8} : memref<2xi32>
    return
  })",
                              R"(func.func @f(%bytes: memref<5xi8>, %x: i32) {
    %c1 = arith.constant 1 : index
    %askew = memref.view %bytes[%c1][] : memref<5xi8> to memref<i32>
    %old = memref.atomic_rmw addi %x, %askew[] : (i32, memref<i32>) -> i32
    return
  })")),
                          "assay-lower-to-llvm");
  INFO(outcome.describe());
  CHECK(outcome.verdict == Verdict::Inconclusive);
}

TEST_CASE("a complex power that has no digit left is no finding") {
  // The angle is some 1e29 radians, so no two libraries agree on it.
  Outcome outcome = check(*parse(R"(func.func @power() -> complex<f32> {
    %z = complex.constant [0.1 : f32, 1.0e30 : f32] : complex<f32>
    %down = complex.constant [0.0 : f32, -1.0 : f32] : complex<f32>
    %base = complex.atan2 %z, %down : complex<f32>
    %power = complex.pow %base, %z : complex<f32>
    return %power : complex<f32>
  })"),
                          "assay-lower-to-llvm");
  INFO(outcome.describe());
  CHECK(outcome.verdict == Verdict::Inconclusive);
}

TEST_CASE("a bad slice excuses only what bufferization makes of it") {
  std::string text = R"(func.func @size(%t: tensor<?xi32>) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %first = tensor.extract_slice %t[0] [%c1] [1] : tensor<?xi32> to tensor<?xi32>
    %twice = arith.addi %first, %first : tensor<?xi32>
    %n = tensor.dim %twice, %c0 : tensor<?xi32>
    return %c1 : index
  })";
  CHECK(check(*parse(text), "convert-elementwise-to-linalg,one-shot-bufferize{"
                            "bufferize-function-boundaries},convert-linalg-to-"
                            "loops,assay-lower-to-llvm")
            .verdict != Verdict::Finding);
  std::string unused = "%n = tensor.dim %twice, %c0";
  text.replace(text.find(unused), unused.size(), "%n = tensor.dim %t, %c0");
  CHECK(
      afterEdit(text, "%n = tensor.dim %t, %c0", "%x = tensor.extract %t[%c0]")
          .isFinding());
}

TEST_CASE("no buffer can be made for a tensor of negative size") {
  auto making = [](const std::string &size) {
    return R"(func.func @f(%x: i32) -> i32 {
      %n = arith.constant -2 : index
      %c1 = arith.constant 1 : index
      %t = tensor.splat %x[)" +
           size + R"(] : tensor<?xi32>
      return %x : i32
    })";
  };
  std::string allocates = "%m = memref.alloca(%n) : memref<?xi32>\n return %x";
  CHECK(afterEdit(making("%n"), "return %x", allocates).verdict ==
        Verdict::Inconclusive);
  CHECK(afterEdit(making("%c1"), "return %x", allocates).isFinding());
}

TEST_CASE("an open rounding does not excuse a plain fault") {
  CHECK(afterEdit(R"(func.func @f() -> f32 {
    %x = arith.constant 0.7 : f32
    %nan = arith.constant 0x7FC00000 : f32
    %a = math.sin %x : f32
    %b = math.sin %x : f32
    %zero = arith.subf %a, %b : f32
    return %zero : f32
  })",
                  "return %zero", "return %nan")
            .isFinding());
}

TEST_CASE("what an invariant interprets is not on the clock of the pass") {
  auto module = test::parse("func.func @f() { return }");
  std::vector<std::string> clock;
  CheckOptions options;
  options.onPass = [&](llvm::StringRef pass) { clock.push_back(pass.str()); };
  options.invariants = {{"compares", [](const Transformation &done) {
                           done.compareWith(done.after, done.options);
                           return std::optional<std::string>();
                         }}};
  test::oracle().check(*module, "canonicalize{top-down=true},cse", options);
  CHECK(clock ==
        std::vector<std::string>{"canonicalize", "cse", "", "cse", ""});
}
