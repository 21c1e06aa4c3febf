// The lowering on several threads.

#include "mlir/Parser/Parser.h"
#include "props/Lowering/LowerWith.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

/// The errors, statistics and output of lowering `text`.
static std::string
describeLowering(MLIRContext &context, const std::string &text,
                 const LoweringOptions &options = {},
                 RewriterBase::Listener *listener = nullptr) {
  loadLoweringDialects(context);
  auto module = parseSourceString<ModuleOp>(
      text, ParserConfig(&context, /*verifyAfterParse=*/false));
  REQUIRE(static_cast<bool>(module));
  std::string said;
  ScopedDiagnosticHandler handler(
      &context, [&](Diagnostic &diagnostic) { said += diagnostic.str(); });
  IRRewriter rewriter(&context, listener);
  if (auto done = lowerToLLVM(rewriter, *module, options); succeeded(done))
    said += llvm::formatv("{0} direct, {1} upstream\n", done->directOps,
                          done->upstreamOps);
  llvm::raw_string_ostream stream(said);
  module->print(stream, OpPrintingFlags().assumeVerified().enableDebugInfo());
  return said;
}

namespace {
/// A context with three threads, whose tasks are counted.
class Threads : llvm::ThreadPoolInterface {
public:
  Threads() { threaded.setThreadPool(*this); }

  std::string lower(const std::string &text,
                    const LoweringOptions &options = {},
                    RewriterBase::Listener *listener = nullptr) {
    return describeLowering(threaded, text, options, listener);
  }

  unsigned tasks = 0;

private:
  void asyncEnqueue(llvm::unique_function<void()> task,
                    llvm::ThreadPoolTaskGroup *) override {
    ++tasks;
    pool.async(std::move(task));
  }
  void wait() override { pool.wait(); }
  void wait(llvm::ThreadPoolTaskGroup &) override { pool.wait(); }
  unsigned getMaxConcurrency() const override {
    return pool.getMaxConcurrency();
  }

  llvm::DefaultThreadPool pool{llvm::hardware_concurrency(3)};
  MLIRContext threaded{context().getDialectRegistry(),
                       MLIRContext::Threading::DISABLED};
};
} // namespace

TEST_CASE("what only the last thread sees counts for the whole module") {
  std::string text;
  for (int i = 0; i < 300; ++i)
    text += "func.func private @f" + std::to_string(i) + "()\n";
  std::string last = GENERATE(R"(
    func.func private @erff(%x: f32) -> f32 { return %x : f32 }
    func.func @last(%x: f32) -> f32 {
      %y = math.erf %x : f32
      return %y : f32
    })",
                              R"(
    func.func @last(%m: memref<4xi32>) -> vector<4xi32> {
      %cell = vector.type_cast %m : memref<4xi32> to memref<vector<4xi32>>
      %v = memref.load %cell[] : memref<vector<4xi32>>
      %zero = arith.constant dense<0> : vector<i32>
      %s:2 = vector.scan <add>, %v, %zero {inclusive = true, reduction_dim = 0}
          : vector<4xi32>, vector<i32>
      return %s#0 : vector<4xi32>
    })",
                              R"(
    func.func private @fast(memref<2x2x2xi8>) attributes {CConv = #llvm.cconv<fastcc>}
    func.func private @bare(memref<2x2x2xi8>) attributes {llvm.bareptr}
    func.func private @more(i32) attributes {func.varargs = true}
    func.func @last(%m: memref<2x2x2xi8>, %x: i32) {
      call @fast(%m) : (memref<2x2x2xi8>) -> ()
      call @bare(%m) : (memref<2x2x2xi8>) -> ()
      call @more(%x) : (i32) -> ()
      return
    })",
                              R"(
    func.func @last(%m: memref<1x1x1x1x1x1x1x1x1xi8>, %any: memref<*xi8>) {
      cf.br ^again(%any : memref<*xi8>)
    ^again(%given: memref<*xi8>):
      cf.br ^again(%given : memref<*xi8>)
    })",
                              R"(
    func.func @last(%t: tensor<i8>) {
      cf.br ^next(%t : tensor<i8>)
    ^next(%given: tensor<i8>):
      return
    })",
                              R"(
    func.func private @bare(memref<i8>) attributes {llvm.bareptr}
    func.func @last() {
      %f = func.constant @bare : (memref<i8>) -> ()
      return
    })",
                              R"(
    func.func @last() {
      %t = tensor.empty() : tensor<i8>
      cf.br ^next(%t : tensor<i8>)
    ^next(%given: tensor<i8>):
      return
    })",
                              R"(
    func.func @last(%n: index) {
      omp.parallel num_threads(%n : index) { omp.terminator }
      return
    })");
  INFO(last);
  for (bool partial : {false, true})
    CHECK(Threads().lower(text + last, {.partial = partial}) ==
          describeLowering(context(), text + last, {.partial = partial}));
}

TEST_CASE("several threads give the output of one") {
  std::string text;
  for (int i = 0; i < 300; ++i) {
    std::string number = std::to_string(i);
    text += "memref.global @g" + number +
            " : memref<f32>\n"
            "func.func @f" +
            number + R"((%c: i1, %x: f32) attributes {llvm.emit_c_interface} {
      %m = memref.alloc() : memref<f32>
      cf.assert %c, ")" +
            number + R"("
      %y = math.)" +
            (i % 97 == 96 ? "cbrt" : "erf") + R"( %x : f32
      memref.store %y, %m[] : memref<f32>
      vector.print %y : f32
      memref.dealloc %m : memref<f32>
      return
    }
)";
  }
  Threads threads;
  std::string output = threads.lower(text);
  CHECK_THAT(output, contains("llvm.func @f299"));
  CHECK(output == describeLowering(context(), text));
  CHECK(threads.tasks > 0);
}

/// The tasks for `functions` of `ops` ops each.
static unsigned countTasks(int functions, int ops,
                           const LoweringOptions &options = {},
                           RewriterBase::Listener *listener = nullptr) {
  std::string text;
  for (int function = 0; function < functions; ++function) {
    text += llvm::formatv("func.func @f{0}(%x: i8) {{\n", function);
    for (int op = 1; op < ops; ++op)
      text += "arith.addi %x, %x : i8\n";
    text += "return }\n";
  }
  Threads threads;
  threads.lower(text, options, listener);
  return threads.tasks;
}

TEST_CASE("threads are woken only where they gain and are safe") {
  CHECK(countTasks(10, 10) == 0);
  CHECK(countTasks(1, 3000) == 0);
  CHECK(countTasks(10, 300) > 0);
  unsigned toSurvey = countTasks(300, 1);
  CHECK(toSurvey > 0);
  CHECK(countTasks(300, 10) > toSurvey);

  RewriterBase::Listener listener;
  CHECK(countTasks(10, 300, {}, &listener) == 0);
  CHECK(countTasks(300, 1, {.mapMemorySpace = [](Attribute) { return 0U; }}) ==
        0);
}
