// Passes that misbehave, under the sandbox and the reducer.

#include "assay/Check/FailureSignature.h"
#include "assay/Check/Oracle.h"
#include "assay/Execute/Peers.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Reduce/Shrink.h"
#include "assay/Registration/Registration.h"
#include "assay/Registry/Registry.h"
#include "mlir/Pass/Pass.h"
#include "props/Support/Testing.h"

#include <csignal>

using namespace assay;
using namespace assay::test;
using namespace mlir;

namespace {
/// Crashes at a division, and spins at a remainder.
struct TouchyPass : PassWrapper<TouchyPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TouchyPass)

  StringRef getArgument() const override { return "touchy"; }
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (op->getName().getStringRef() == "arith.divui")
        std::raise(SIGABRT);
      for (volatile bool spins = op->getName().getStringRef() == "arith.remui";
           spins;)
        ;
    });
  }
};

/// Crashes if it is run a second time.
struct OncePass : PassWrapper<OncePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OncePass)

  StringRef getArgument() const override { return "once"; }
  void runOnOperation() override {
    if (std::exchange(hasRun, true))
      std::raise(SIGABRT);
  }

  bool hasRun = false;
};

struct Fixture {
  Fixture() {
    registerPasses();
    PassRegistration<TouchyPass>();
    PassRegistration<OncePass>();
    addBuiltIns(registry);
    registerDialects(registry.dialects());
    environment.passSeconds = 0.2;
  }

  Registry registry;
  Environment environment = Environment::of(registry);
};
} // namespace

static Failure failureWith(const std::string &op, const std::string &pipeline) {
  return {R"(func.func @main(%a: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %odd = arith.ori %a, %one : i32
      %x = arith.muli %a, %a : i32
      %y = )" +
              op + R"( %x, %odd : i32
      %z = arith.xori %y, %zero : i32
      return %z : i32
    })",
          {pipeline}};
}

TEST_CASE_METHOD(Fixture,
                 "a crash or a hang is a result, and the batch goes on") {
  Sandbox sandbox(environment);
  std::vector<Request> requests;
  for (const char *op :
       {"arith.divui", "arith.addi", "arith.remui", "arith.addi"})
    requests.push_back(recheck(failureWith(op, "cse,touchy")));
  sandbox.submit(requests);
  Outcome crash = sandbox.receive().outcome;
  CHECK(crash.kind == Kind::Crash);
  CHECK(crash.pass == "touchy");
  CHECK(sandbox.receive().outcome.verdict == Verdict::Pass);
  CHECK(sandbox.receive().outcome.kind == Kind::Hang);
  CHECK(sandbox.receive().outcome.verdict == Verdict::Pass);
}

TEST_CASE_METHOD(Fixture,
                 "a peer that crashes or hangs is no fault of the subject") {
  auto runTouchy =
      [](const Transformation &done) -> std::optional<std::string> {
    std::string found = runPeers(*done.before->getContext(), [&](Stage *stage) {
      stage->enter(Stage::InPeer, "touchy", 0.2);
      OwningOpRef<ModuleOp> copy = ModuleOp(done.after).clone();
      llvm::cantFail(Pipeline::parse("touchy", *copy->getContext())).run(*copy);
      return std::string("the peer has run");
    });
    return found.empty() ? std::nullopt : std::optional(found);
  };
  environment.options.invariants = {{"peer", runTouchy}};
  Sandbox sandbox(environment);
  auto verdictOn = [&](const char *op) {
    return sandbox.run(recheck(failureWith(op, "cse"))).outcome.verdict;
  };
  CHECK(verdictOn("arith.divui") == Verdict::Pass);
  CHECK(verdictOn("arith.remui") == Verdict::Pass);
  CHECK(verdictOn("arith.addi") == Verdict::Finding);
}

TEST_CASE_METHOD(Fixture, "a pass remembers nothing of an earlier case") {
  Sandbox sandbox(environment);
  Request request = recheck(failureWith("arith.addi", "once"));
  CHECK(sandbox.run(request).outcome.verdict == Verdict::Pass);
  CHECK(sandbox.run(request).outcome.verdict == Verdict::Pass);
}

TEST_CASE_METHOD(Fixture,
                 "reduction keeps the module defined and names the pass") {
  Failure failure = failureWith("arith.divui", "cse,touchy,sccp");
  FailureReducer reducer(environment);
  REQUIRE(reducer.reproduce(failure));
  reducer.reduce(failure);
  INFO(failure.text);
  CHECK(failure.subject.pipeline == "touchy");
  auto module = parse(failure.text);
  CHECK(countOps(*module) <= 4);
  CHECK_THAT(failure.text, contains("arith.divui"));
  CHECK(oracle().compare(*module, *module, {}).verdict == Verdict::Pass);
}

TEST_CASE_METHOD(Fixture,
                 "reduction survives an edit that crashes a verifier") {
  // The verifier of affine.dma_wait reads its map without looking for it.
  auto module = parse(R"(func.func @f(%tag: memref<1xi32>, %n: index) {
      affine.dma_wait %tag[0], %n : memref<1xi32>
      %unused = arith.muli %n, %n : index
      return
    })");
  shrinkModule(module, [](const std::string &text) {
    return StringRef(text).contains("dma_wait") ? Tried::StillFails
                                                : Tried::Rejected;
  });
  CHECK(countOps(*module) == 3);
}

TEST_CASE("a large module takes few attempts") {
  std::string text;
  for (int f = 0; f < 100; ++f) {
    text += llvm::formatv("func.func @f{0}(%v0: i8) -> i8 {{\n", f);
    int length = f == 37 ? 1000 : 10;
    for (int i = 0; i < length; ++i)
      text += llvm::formatv("%v{0} = arith.{1} %v{2}, %v0 : i8\n", i + 1,
                            i == 900 ? "divui" : "addi", i);
    text += llvm::formatv("return %v{0} : i8 }\n", length);
  }
  auto module = parse(text);
  unsigned attempts = 0;
  shrinkModule(module, [&](const std::string &candidate) {
    ++attempts;
    return StringRef(candidate).contains("divui") ? Tried::StillFails
                                                  : Tried::Rejected;
  });
  CHECK(countOps(*module) <= 4);
  CHECK(attempts < 100);
}

TEST_CASE("looking ahead changes no result, and foresees most candidates") {
  std::string text = "func.func @f(%v0: i8) -> i8 {\n";
  for (int i = 0; i < 12; ++i)
    text += llvm::formatv("%v{0} = arith.{1} %v{2}, %v0 : i8\n", i + 1,
                          i % 3 ? "addi" : "divui", i);
  auto plain = parse(text + "return %v12 : i8 }"),
       batched = parse(print(*plain));
  std::vector<std::string> coming;
  unsigned attempts = 0, batches = 0, surprises = 0;
  auto fails = [](const std::string &candidate) {
    return StringRef(candidate).count("divui") == 4 ? Tried::StillFails
                                                    : Tried::Rejected;
  };
  shrinkModule(plain, fails);
  shrinkModule(
      batched,
      [&](const std::string &candidate) {
        ++attempts;
        surprises += !llvm::is_contained(coming, candidate);
        return fails(candidate);
      },
      {},
      [&](ArrayRef<std::string> texts) {
        batches += !texts.empty();
        coming = texts;
      });
  CHECK(print(*batched) == print(*plain));
  CHECK(surprises == 0);
  CHECK(2 * batches < attempts);
}

TEST_CASE("endless recursion fails in one way, whatever runs out first") {
  auto withWork = [](int ops) {
    std::string text = "func.func @f(%a: i8) {\n";
    while (ops--)
      text += "arith.addi %a, %a : i8\n";
    return oracle().compare(*parse("func.func @f(%a: i8) { return }"),
                            *parse(text + "call @f(%a) : (i8) -> ()\nreturn }"),
                            {});
  };
  Outcome small = withWork(0), large = withWork(500);
  REQUIRE(small.kind != large.kind);
  CHECK(FailureSignature(small) == FailureSignature(large));
}

TEST_CASE("a long chain of indices takes few attempts") {
  std::string text = "func.func @f(%a: index) -> index {\n"
                     "%v0 = arith.divui %a, %a : index\n";
  for (int i = 0; i < 1000; ++i)
    text += llvm::formatv("%v{0} = arith.addi %v{1}, %a : index\n", i + 1, i);
  auto module = parse(text + "return %v1000 : index }");
  unsigned attempts = 0;
  // What dies is erased, so the division stays only if it reaches the return.
  shrinkModule(module, [&](const std::string &candidate) {
    ++attempts;
    return StringRef(candidate).contains("divui") ? Tried::StillFails
                                                  : Tried::Rejected;
  });
  CHECK(countOps(*module) <= 4);
  CHECK(attempts < 100);
}

TEST_CASE_METHOD(
    Fixture, "reduction gets past nested modules, addresses and dead blocks") {
  Failure failure{R"(
    func.func @main() { return }
    module @inner {
      func.func private @f(%a: i32, %b: i32) -> (i32, i32) {
        %x = arith.divui %a, %b : i32
        return %x, %a : i32, i32
      ^dead:
        cf.br ^dead
      }
      func.func @main(%a: i32) -> i32 {
        %three = arith.constant 3 : i32
        %f = func.constant @f : (i32, i32) -> (i32, i32)
        %r:2 = func.call_indirect %f(%a, %three) : (i32, i32) -> (i32, i32)
        return %r#0 : i32
      }
    })",
                  {"touchy"}};
  FailureReducer reducer(environment);
  REQUIRE(reducer.reproduce(failure));
  reducer.reduce(failure);
  INFO(failure.text);
  CHECK(countOps(*parse(failure.text)) <= 4);
}
