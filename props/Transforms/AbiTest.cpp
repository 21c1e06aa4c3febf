// What a linker, LLVM, a debugger or a framework sees of transformed code.

#include "mlir/Target/LLVMIR/Export.h"
#include "props/Transforms/Outcomes.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace mlir;
using namespace assay::test;

static const std::string toLeaves = "assay-flatten-tuples";

/// The LLVM IR of `text` after `pipeline`, which LLVM's verifier must accept.
static std::string llvmIrOf(const std::string &text,
                            const std::string &pipeline = toLLVM) {
  OwningOpRef<ModuleOp> module = parse(text);
  Transformed result = transform(*module, pipeline);
  INFO(result.text << result.diagnostics);
  REQUIRE(result.succeeded);
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> translated = translateModuleToLLVMIR(
      *module, llvmContext, "test", /*disableVerification=*/true);
  REQUIRE(translated);
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  bool isBroken = llvm::verifyModule(*translated, &stream);
  INFO(printed);
  CHECK(!isBroken);
  stream << *translated;
  return printed;
}

TEST_CASE("a function's properties reach it, its calls and its C interface") {
  std::string ir = llvmIrOf(R"(
    func.func private @outside(memref<f32>) attributes {llvm.emit_c_interface,
        CConv = #llvm.cconv<win64cc>, visibility_ = 1 : i64}
    func.func private @local(%x: i64) attributes {CConv = #llvm.cconv<fastcc>,
        linkage = #llvm.linkage<internal>} { return }
    func.func @f(%m: memref<f32>, %x: i64, %g: (i64) -> ()) attributes {
        llvm.emit_c_interface, CConv = #llvm.cconv<coldcc>, section = "hot",
        target_features = #llvm.target_features<["+avx"]>} {
      call @outside(%m) : (memref<f32>) -> ()
      call_indirect %g(%x) {CConv = #llvm.cconv<win64cc>} : (i64) -> ()
      call @local(%x) {TailCallKind = #llvm.tailcallkind<tail>} : (i64) -> ()
      return
    }
    memref.global @g : memref<i8> = dense<1> {visibility_ = 2 : i64})");
  for (const char *part :
       {"define private win64cc void @outside", "call win64cc void @outside",
        "declare hidden win64cc void @_mlir_ciface_outside",
        "call win64cc void @_mlir_ciface_outside", "call win64cc void %",
        "define internal fastcc void @local", "tail call fastcc void @local",
        "define coldcc void @_mlir_ciface_f(ptr %0, i64 %1, ptr %2) #0 section",
        "call coldcc void @f", "#0 = { \"target-features\"=\"+avx\" }",
        "@g = protected global"})
    CHECK_THAT(ir, contains(part));
}

TEST_CASE("a call repeats how its callee takes its values") {
  std::string ir = llvmIrOf(R"(
    func.func private @outside(!llvm.ptr {llvm.byval = i64, llvm.align = 16})
        attributes {llvm.emit_c_interface}
    func.func @f(%p: !llvm.ptr, %x: si8 {llvm.signext}) -> (i8 {llvm.zeroext})
        attributes {llvm.emit_c_interface} {
      call @outside(%p) {arg_attrs = [{llvm.inreg, llvm.nonnull}]}
          : (!llvm.ptr) -> ()
      %y = arith.constant 1 : i8
      return %y : i8
    })");
  for (const char *part :
       {"call void @_mlir_ciface_outside(ptr byval(i64) align 16 %0)",
        "call void @outside(ptr nonnull byval(i64) align 16 %0)",
        "call zeroext i8 @f(ptr %0, i8 signext %1)"})
    CHECK_THAT(ir, contains(part));
  CHECK_THAT(outputOf(R"(
    func.func @f(%p: !llvm.ptr {llvm.byval = i64, llvm.nonnull}) -> tensor<i8> {
      %t = arith.constant dense<1> : tensor<i8>
      return %t : tensor<i8>
    })",
                      "assay-dps-wrap"),
             contains("%alloc) {arg_attrs = [{llvm.byval = i64}, {}]}"));
}

TEST_CASE("a call keeps what does not clash with its callee's attributes") {
  std::string ir = llvmIrOf(R"(
    func.func private @g(i8 {llvm.signext}, i8, i8 {llvm.inreg},
                         !llvm.ptr {llvm.byval = i64})
    func.func private @h(!llvm.ptr, !llvm.ptr {llvm.sret = i64})
    func.func @f(%x: i8, %p: !llvm.ptr) {
      call @g(%x, %x, %x, %p) {arg_attrs = [{llvm.zeroext}, {llvm.zeroext},
          {llvm.zeroext}, {llvm.align = 16}]} : (i8, i8, i8, !llvm.ptr) -> ()
      call @h(%p, %p) {arg_attrs = [{llvm.sret = i64}, {}]}
          : (!llvm.ptr, !llvm.ptr) -> ()
      return
    })");
  CHECK_THAT(ir, contains("@g(i8 signext %0, i8 zeroext %0, i8 inreg zeroext "
                          "%0, ptr byval(i64) %1)"));
  CHECK_THAT(ir, contains("@h(ptr %1, ptr sret(i64) %1)"));
}

TEST_CASE("a musttail call passes its values as its caller takes them") {
  std::string taken = GENERATE("", "inreg");
  std::string ir = llvmIrOf(R"(
    func.func private @g(i8 {llvm.inreg})
    func.func @f(%x: i8 {)" +
                            (taken.empty() ? "" : "llvm." + taken) + R"(}) {
      call @g(%x) {TailCallKind = #llvm.tailcallkind<musttail>} : (i8) -> ()
      return
    })");
  CHECK_THAT(ir, contains("musttail call void @g(i8 " + taken));
}

TEST_CASE("a musttail call extends its arguments as its callee asks") {
  std::string ir = llvmIrOf(R"(
    func.func private @g(!llvm.ptr {llvm.byval = i64}, i8 {llvm.signext})
    func.func @f(%p: !llvm.ptr {llvm.byval = i64}, %x: i8) {
      call @g(%p, %x) {TailCallKind = #llvm.tailcallkind<musttail>}
          : (!llvm.ptr, i8) -> ()
      return
    })");
  CHECK_THAT(ir,
             contains("musttail call void @g(ptr byval(i64) %0, i8 signext"));
}

TEST_CASE("a musttail call extends its result only if its caller does") {
  auto lowered = [](const std::string &attrs) {
    return llvmIrOf(R"(
      func.func private @g() -> (i8 {llvm.signext})
      func.func @f() -> (i8 )" +
                    attrs + R"() {
        %r = call @g() {TailCallKind = #llvm.tailcallkind<musttail>} : () -> i8
        return %r : i8
      })");
  };
  CHECK_THAT(lowered(""), contains("musttail call i8 @g"));
  CHECK_THAT(lowered("{llvm.signext}"),
             contains("musttail call signext i8 @g"));
}

TEST_CASE("a C interface that stores its result returns no argument") {
  std::string ir = llvmIrOf(R"(
    func.func private @outside(complex<f32> {llvm.returned}) -> complex<f32>
        attributes {llvm.emit_c_interface}
    func.func @f(%z: complex<f32> {llvm.returned}) -> complex<f32>
        attributes {llvm.emit_c_interface} { return %z : complex<f32> })");
  CHECK_THAT(ir, contains("@f({ float, float } returned %0)"));
  CHECK_THAT(ir, contains("@_mlir_ciface_f(ptr %0, { float, float } %1)"));
}

TEST_CASE("a call loses the attributes that its new types reject") {
  CHECK_THAT(llvmIrOf(R"(
    func.func @f(%g: (tuple<i8, f32>, index) -> (), %t: tuple<i8, f32>,
                 %i: index) {
      call_indirect %g(%t, %i) {arg_attrs = [{llvm.signext}, {llvm.nonnull}]}
          : (tuple<i8, f32>, index) -> ()
      return
    })",
                      toLeaves + "," + toLLVM),
             contains("call void %0(i8 signext %1, float %2, i64 %3)"));
}

TEST_CASE("a range stays only on an integer of its width") {
  CHECK_THAT(llvmIrOf(R"(
    func.func private @f(
        tuple<i8, i16> {llvm.range = #llvm.constant_range<i8, 0, 9>},
        index {llvm.range = #llvm.constant_range<i64, 0, 9>}))",
                      toLeaves + "," + toLLVM + "{index-bitwidth=32}"),
             contains("@f(i8 range(i8 0, 9), i16, i32)"));
}

TEST_CASE("a call's sret is not pushed to where LLVM rejects it") {
  std::string call = GENERATE("call @g", "call_indirect %g");
  auto passing = [&](const std::string &type,
                     const std::string &attributes = "") {
    return "!t = " + type + R"(
      func.func private @g(!t, !llvm.ptr) )" +
           attributes + R"(
      func.func @f(%g: (!t, !llvm.ptr) -> (), %t: !t, %p: !llvm.ptr) {
        )" +
           call + R"((%t, %p) {arg_attrs = [{}, {llvm.sret = i64}]}
            : (!t, !llvm.ptr) -> ()
        return
      })";
  };
  CHECK_THAT(outputOf(passing("tuple<i8, i8>"), toLeaves),
             contains("{llvm.sret = i64}]} : (tuple<i8, i8>, !llvm.ptr)"));
  CHECK_THAT(outputOf(passing("tuple<i8>"), toLeaves),
             contains("{llvm.sret = i64}]} : (i8, !llvm.ptr)"));
  Transformed refused = transform(*parse(passing("memref<i8>")), toLLVM);
  CHECK(!refused.succeeded);
  CHECK_THAT(refused.diagnostics, contains("llvm.sret must be on one of"));
  std::string bare =
      call == "call @g"
          ? llvmIrOf(passing("memref<i8>", "attributes {llvm.bareptr}"))
          : llvmIrOf(passing("memref<i8>"),
                     toLLVM + "{use-bare-ptr-memref-call-conv=true}");
  CHECK_THAT(bare, contains("ptr sret(i64) %"));
}

TEST_CASE("a property of the wrong kind is ignored") {
  CHECK_THAT(llvmIrOf("func.func private @f() attributes {CConv = \"fast\"}"),
             contains("declare void @f()"));
}

TEST_CASE("ABI attributes stay on a scalar whose type is lowered") {
  std::string ir = llvmIrOf(R"(
    func.func private @f(si8 {llvm.signext}, index {llvm.noalias, llvm.inreg})
        -> (ui16 {llvm.zeroext})
    func.func @two(%x: i32 {llvm.returned}) -> (i32, i32)
        attributes {llvm.emit_c_interface} { return %x, %x : i32, i32 })");
  CHECK_THAT(ir, contains("declare zeroext i16 @f(i8 signext, i64 inreg)"));
  CHECK_THAT(ir, !contains("returned"));
}

TEST_CASE("a tail call is passed nothing on its caller's stack") {
  auto calling = [](const std::string &kind) {
    return R"(func.func private @g(memref<*xf32>)
      func.func @f(%m: memref<*xf32>) {
        call @g(%m) {TailCallKind = #llvm.tailcallkind<)" +
           kind + ">} : (memref<*xf32>) -> ()\nreturn }";
  };
  CHECK_THAT(llvmIrOf(calling("tail")), !contains("tail call"));
  checkLeftAlone(calling("musttail"), toLLVM, "musttail");
}

TEST_CASE("no transform changes one end of a musttail call") {
  auto [type, pass] = GENERATE(table<std::string, std::string>(
      {{"tensor<4xf32>", wrapMemRefs},
       {"tuple<i8, i8>", toLeaves},
       {"i8", "assay-dedup-args{unused=true public=true}"},
       {"memref<4xf32, strided<[2]>>", "assay-normalize-memrefs"}}));
  checkLeftAlone(
      "!t = " + type + R"(
    func.func private @g(%a: !t, %unused: i8) -> !t { return %a : !t }
    func.func @f(%a: !t, %b: i8) -> !t {
      %r = call @g(%a, %b) {TailCallKind = #llvm.tailcallkind<musttail>}
          : (!t, i8) -> !t
      return %r : !t
    })",
      pass, pass == "assay-normalize-memrefs" ? "more than calls" : "musttail");
}

TEST_CASE("sret and inalloca stay where LLVM needs them") {
  auto taking = [](const std::string &arguments) {
    return "func.func @f(" + arguments + ") { return }";
  };
  std::string sret = "%r: !llvm.ptr {llvm.sret = i64}";
  std::string three = taking(sret + ", %a: i8, %b: i8");
  CHECK_THAT(
      llvmIrOf(three, "assay-remap-signature{function=f args=1,0,2}," + toLLVM),
      contains("(i8 %0, ptr sret(i64) %1"));
  checkLeftAlone(three, "assay-remap-signature{function=f args=2,0,1}", "sret");
  checkLeftAlone(taking("%t: tuple<i8, i8>, " + sret), toLeaves, "sret");
  checkLeftAlone(taking("%m: memref<i8>, " + sret), toLLVM, "sret");
  checkLeftAlone(taking("%a: i8, %p: !llvm.ptr {llvm.inalloca = i64}"),
                 "assay-remap-signature{function=f args=1,0}", "inalloca");
}

TEST_CASE("an attribute that names a result follows it") {
  std::string text = R"(
    !t = tensor<2xf32>
    func.func private @f(%a: i8 {tf.aliasing_output = 2 : i32}, %b: i8,
                         %t: !t {tf.aliasing_output = 0 : i32}) -> (!t, i8, i8) {
      return %t, %b, %b : !t, i8, i8
    })";
  std::string remap = "assay-remap-signature{function=f results=";
  CHECK_THAT(outputOf(text, remap + "1,2,0}"),
             contains("i8 {tf.aliasing_output = 0") &&
                 contains("f32> {tf.aliasing_output = 1"));
  checkLeftAlone(text, remap + "0,1,1}", "result 2");
  checkLeftAlone(text, remap + "0,1,-1}", "result 2");
  checkLeftAlone(text, "assay-dedup-args", "result 2");
  CHECK_THAT(outputOf(text, "assay-dedup-args{unused=true}"),
             contains("-> (tensor<2xf32>, i8)"));
  CHECK_THAT(outputOf(text, wrapMemRefs),
             contains("@__dps_f(%arg0: i8 {tf.aliasing_output = 1 : i32}, "
                      "%arg1: i8, %arg2: tensor<2xf32>, ") &&
                 contains("@f(%arg0: i8 {tf.aliasing_output = 2"));
}

TEST_CASE("each leaf gets its own part of a tuple's attributes") {
  std::string text = R"(
    !t = tuple<i8, tuple<i16>>
    func.func private @f(
        !t {tf.aliasing_output = 1 : i32, mhlo.parameter_replication = [true, false],
            mhlo.sharding = "{{replicated}, {maximal device=1 metadata={op_name=\"}\"}}}"},
        i32 {tf.aliasing_output = 2 : i32}, i64 {tf.aliasing_output = 0 : i32})
        -> (!t {mhlo.sharding = "{replicated}"}, !t, i32))";
  CHECK(outputOf(text, toLeaves) == reprint(R"(
    func.func private @f(
        i8 {tf.aliasing_output = 2 : i32, mhlo.parameter_replication = [true],
            mhlo.sharding = "{replicated}"},
        i16 {tf.aliasing_output = 3 : i32, mhlo.parameter_replication = [false],
             mhlo.sharding = "{maximal device=1 metadata={op_name=\"}\"}}"},
        i32 {tf.aliasing_output = 4 : i32}, i64)
        -> (i8 {mhlo.sharding = "{replicated}"}, i16 {mhlo.sharding = "{replicated}"},
            i8, i16, i32))"));
  CHECK(outputOf(text, toLeaves + "{record=true},assay-retuple") ==
        reprint(text));
  CHECK(
      outputOf("func.func private @f(tuple<i8, i8> {mhlo.parameter_replication "
               "= [true]})",
               toLeaves) ==
      reprint(R"(func.func private @f(i8 {mhlo.parameter_replication = [true]},
                                        i8 {mhlo.parameter_replication = [true]}))"));
  checkLeftAlone(
      R"(func.func private @f(tuple<i8, i8> {mhlo.sharding = "{{replicated}}"}))",
      toLeaves, "a part for each leaf");
}

TEST_CASE("the wrapper calls its core by the core's convention") {
  std::string text = R"(
    func.func @f(%x: i8 {llvm.returned}) -> (memref<i8>, f32)
        attributes {CConv = #llvm.cconv<fastcc>} {
      %m = memref.alloc() : memref<i8>
      %y = arith.constant 1.0 : f32
      return %m, %y : memref<i8>, f32
    })";
  CHECK_THAT(outputOf(text, wrapMemRefs),
             contains("{CConv = #llvm.cconv<fastcc>} : (i8, memref<i8>)") &&
                 contains("@__dps_f(%arg0: i8, "));
}

TEST_CASE("a new function shares no other's debug information") {
  std::string text = readProjectFile("corpus/lowering/llvm-debug-scopes.mlir");
  for (const std::string &pipeline :
       {toLLVM, toLLVM + "{emit-c-interface=true}", wrapMemRefs + "," + toLLVM})
    CHECK(StringRef(llvmIrOf(text, pipeline)).count("distinct !DISubprogram") ==
          2);
}

TEST_CASE("all transforms mean one thing by public") {
  auto [head, isPublic] = GENERATE(table<std::string, bool>(
      {{"@f$", true},
       {"private @f$", false},
       {"nested @f$", false},
       {"private @f$ attributes {llvm.emit_c_interface}", true},
       {"@f$ attributes {llvm.linkage = #llvm.linkage<internal>}", false},
       {"private @f$ attributes {llvm.linkage = #llvm.linkage<weak>}", true}}));
  head.replace(head.find('$'), 1, "(%m: memref<4xf32, strided<[2]>>)");
  std::string text = "func.func " + head + " { return }";
  CAPTURE(text);
  for (const char *pass : {"assay-dedup-args{unused=true}",
                           "assay-normalize-memrefs{public=false}"})
    CHECK((outputOf(text, pass) == reprint(text)) == isPublic);
  CHECK(StringRef(outputOf(text, toLLVM + "{emit-c-interface=true}"))
            .contains("_mlir_ciface_f") == isPublic);
}

TEST_CASE("an internal llvm.func is not public") {
  CHECK_THAT(outputOf("llvm.func internal @f(%a: i8) { llvm.return }\n"
                      "llvm.func @g(%a: i8) { llvm.return }",
                      "assay-dedup-args{unused=true}"),
             contains("@f()") && contains("@g(%arg0: i8)"));
}

TEST_CASE("an allocation follows the data layout") {
  auto [layout, bytes] = GENERATE(table<std::string, std::string>(
      {{"llvm.data_layout = \"e-i64:64\"", "200"},
       {"llvm.data_layout = \"e-i16:32-i64:64\"", "400"},
       {"dlti.dl_spec = #dlti.dl_spec<i16 = dense<32> : vector<2xi64>>", "400"},
       {"llvm.data_layout = \"e-i16:256\"", "3231"}}));
  CHECK_THAT(llvmIrOf("module attributes {" + layout + R"(} {
               func.func @f() {
                 %m = memref.alloc() : memref<100xi16>
                 return
               }})"),
             contains("@malloc(i64 " + bytes + ")"));
}

TEST_CASE("dps does not trust a body that the linker may replace") {
  const std::string text = R"(
    func.func @hook(%n: index) -> tensor<?xi32> attributes {llvm.linkage = #llvm.linkage<weak>} {
      %t = tensor.empty(%n) : tensor<?xi32>
      return %t : tensor<?xi32>
    }
    func.func @f(%n: index) -> tensor<?xi32> {
      %t = call @hook(%n) : (index) -> tensor<?xi32>
      return %t : tensor<?xi32>
    })";
  CHECK_THAT(outputOf(text, "assay-dps-wrap"),
             contains("@__dps_f(%arg0: index) -> memref<?xi32>"));
}

TEST_CASE("dps drops each promise about memory, however it is spelt") {
  std::string output = outputOf(R"(
    func.func @f(%t: tensor<f32>) -> tensor<f32> attributes {
        passthrough = ["speculatable", "cold", ["memory", "0"]]} { return %t : tensor<f32> })",
                                "assay-dps-wrap");
  CHECK_THAT(output, contains(R"(passthrough = ["cold"])") &&
                         !contains("speculatable"));
}

TEST_CASE("a signature stays if something else relies on its positions") {
  auto function = [](const std::string &attributes, const std::string &body) {
    return "func.func private @main(%a: i8, %t: tuple<tensor<i8>>, %b: "
           "tensor<i8>) -> "
           "tensor<i8> attributes {" +
           attributes + "} {" + body + " return %b : tensor<i8> }";
  };
  const std::pair<std::string, std::string> cases[] = {
      {function(R"(passthrough = ["naked"])", ""), "naked"},
      {function(R"(passthrough = [["allocsize", "0"]])", ""), "allocsize"},
      {"module attributes {mhlo.spmd_parameters_shardings = []} {" +
           function("", "") + "}",
       "an attribute of its module"}};
  for (const auto &[text, reason] : cases)
    for (const char *pipeline :
         {"assay-dps-wrap", "assay-flatten-tuples",
          "assay-remap-signature{function=main args=1,0,2}"})
      checkLeftAlone(text, pipeline, reason);
  checkLeftAlone(function("func.varargs = true", R"(
                   %list = llvm.mlir.zero : !llvm.ptr
                   llvm.intr.vastart %list : !llvm.ptr)"),
                 "assay-dps-wrap", "variable arguments");
  checkLeftAlone(R"x(func.func @f(%t: tuple<tensor<2xi8>, tensor<2xi8>>
                      {mhlo.layout_mode = "({0},{0})"}) { return })x",
                 toLeaves, "a part for each leaf");
}

TEST_CASE("a processor's intrinsics stay as they are") {
  CHECK_THAT(outputOf(R"(func.func @f(%a: vector<8xi8>) -> vector<8xi16> {
                 %r = arm_neon.intr.smull %a, %a : vector<8xi8> to vector<8xi16>
                 return %r : vector<8xi16> })",
                      toLLVM),
             contains("llvm.func @f") && contains("arm_neon.intr.smull"));
}
