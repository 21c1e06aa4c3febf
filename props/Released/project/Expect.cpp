#include "Expect.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

static unsigned brokenCount = 0;
static std::string storedFolder;
static void (*programBody)();

const char *const released::subtraction = R"(
  func.func @f(%a: i32, %b: i32) -> (i32, i32) {
    %x = arith.muli %a, %b : i32
    %y = arith.muli %a, %b : i32
    %z = arith.xori %x, %a : i32
    %w = arith.addi %y, %z : i32
    %d = arith.subi %a, %b : i32
    return %w, %d : i32, i32
  }
  func.func @main() -> i32 {
    %c = arith.constant 42 : i32
    return %c : i32
  })";

released::Main::Main(void (*body)()) { programBody = body; }

void released::expect(bool holds, const char *condition, const char *file,
                      int line) {
  if (holds)
    return;
  ++brokenCount;
  llvm::errs() << file << ":" << line << ": false: " << condition << "\n";
}

const DialectRegistry &released::stockDialects() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    registerAllDialects(all);
    registerAllExtensions(all);
    registerBuiltinDialectTranslation(all);
    registerLLVMDialectTranslation(all);
    return all;
  }();
  return registry;
}

MLIRContext &released::context() {
  static MLIRContext *const shared = [] {
    auto *made =
        new MLIRContext(stockDialects(), MLIRContext::Threading::DISABLED);
    made->allowUnregisteredDialects();
    for (const char *name : {"affine", "arith", "bufferization", "cf", "func",
                             "llvm", "memref", "scf", "tensor", "ub", "vector"})
      made->getOrLoadDialect(name);
    made->getDiagEngine().registerHandler([](Diagnostic &) {});
    return made;
  }();
  return *shared;
}

std::string released::stored(StringRef name) {
  return storedFolder + "/" + name.str();
}

released::Module released::parse(StringRef text) {
  Module module = parseSourceString<ModuleOp>(text, &context(), "test.mlir");
  if (!module)
    llvm::report_fatal_error("this does not parse: " + text);
  return module;
}

std::string released::print(Operation *op) {
  std::string text;
  llvm::raw_string_ostream(text) << *op;
  return text;
}

unsigned released::countNamed(Operation *root, StringRef name) {
  unsigned found = 0;
  root->walk(
      [&](Operation *op) { found += op->getName().getStringRef() == name; });
  return found;
}

func::FuncOp released::function(const Module &module, StringRef name) {
  return module.get().lookupSymbol<func::FuncOp>(name);
}

bool released::runPass(std::unique_ptr<Pass> pass, const Module &module) {
  PassManager manager(&context());
  manager.addPass(std::move(pass));
  return succeeded(manager.run(*module));
}

bool released::isRegistered(StringRef pass) { return PassInfo::lookup(pass); }

namespace {
enum class Mischief { Swap, Crash, Refuse };

template <Mischief Does>
struct OnSubtraction
    : PassWrapper<OnSubtraction<Does>, OperationPass<ModuleOp>> {
  StringRef getArgument() const override {
    return std::array{"swap-subi", "crash-on-subi", "refuse-subi"}[int(Does)];
  }
  void runOnOperation() override {
    this->getOperation().walk([&](arith::SubIOp op) {
      if (Does == Mischief::Crash)
        std::abort();
      if (Does == Mischief::Swap)
        return op->setOperands({op.getRhs(), op.getLhs()});
      op.emitError("no subtractions");
      this->signalPassFailure();
    });
  }
};
} // namespace

void released::registerSamplePasses() {
  registerPass([] { return createCSEPass(); });
  registerPass([] { return createCanonicalizerPass(); });
  PassRegistration<OnSubtraction<Mischief::Swap>>();
  PassRegistration<OnSubtraction<Mischief::Crash>>();
  PassRegistration<OnSubtraction<Mischief::Refuse>>();
}

int main(int argc, char **argv) {
  if (argc != 2)
    return 2;
  storedFolder = argv[1];
  programBody();
  return brokenCount != 0;
}
