#include "assay/Driver/Driver.h"
#include "Expect.h"
#include "assay/Execute/Target.h"
#include "assay/Generator/Emitter.h"
#include "assay/Interpreter/Semantics.h"
#include "assay/Support/Files.h"

using namespace assay;
using namespace mlir;

namespace released {

namespace {
struct NotOp : Op<NotOp, OpTrait::OneResult, OpTrait::OneOperand> {
  using Op::Op;
  static StringRef getOperationName() { return "own.not"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct OwnDialect : Dialect {
  explicit OwnDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<OwnDialect>()) {
    addOperations<NotOp>();
  }
  static StringRef getDialectNamespace() { return "own"; }
};

/// Wrong, which shows only if `own.not` is both generated and interpreted.
struct DropNot : PassWrapper<DropNot, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "drop-not"; }
  void runOnOperation() override {
    getOperation().walk([](NotOp op) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    });
  }
};
} // namespace

static void emitNot(Site &site) {
  OpBuilder &builder = site.getBuilder();
  builder.getContext()->loadDialect<OwnDialect>();
  OperationState state(site.getLoc(), NotOp::getOperationName());
  state.addOperands(site.pick(builder.getI32Type()));
  state.addTypes(builder.getI32Type());
  site.offer(builder.create(state)->getResult(0));
}

static void runDriverProgram() {
  PassRegistration<DropNot>();
  Semantics::global().add({"own.not"}, [](const Lane &lane) {
    return lane.give(~lane.integer(0));
  });
  registerEmitter({std::nullopt, 40, emitNot});
  targets().push_back({"own", {"drop-not"}});
  DialectRegistry registry;
  registry.insert<OwnDialect>();

  std::vector<std::string> words{"assay",       "fuzz",     "--target=own",
                                 "--cases=200", "--jobs=1", "--stop-at-first",
                                 "--out=found"};
  std::vector<char *> argv;
  argv.reserve(words.size());
  for (std::string &word : words)
    argv.push_back(word.data());
  EXPECT(runAssay(argv.size(), argv.data(), registry) == 1);
  std::string text = cantFail(readFile(findMlirFiles({"found"}).at(0)));
  EXPECT(StringRef(text).contains("// KIND: wrong-result") &&
         StringRef(text).contains("own.not"));
}

static const Main mainOfDriver(runDriverProgram);

} // namespace released
