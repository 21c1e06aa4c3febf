// Many verifiers take types with which their op means nothing, such as a scalar
// for a mask of lanes. Mutants are full of those.

#include "assay/Check/Leaves.h"
#include "assay/Generator/Mutation/Values.h"
#include "assay/Support/Crashes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "props/Interpreter/Running.h"

#include <random>

using namespace assay;
using namespace mlir;

namespace {

/// A value of each type that is tried.
constexpr StringLiteral values = R"(
  func.func @main() {
    %0 = arith.constant true
    %1 = arith.constant 1 : i32
    %2 = arith.constant 2 : i64
    %3 = arith.constant 1 : index
    %4 = arith.constant 1.5 : f32
    %5 = arith.constant 2.5 : f64
    %6 = arith.constant dense<true> : vector<2xi1>
    %7 = arith.constant dense<true> : vector<4xi1>
    %8 = arith.constant dense<1> : vector<2xi32>
    %9 = arith.constant dense<1> : vector<4xi32>
    %10 = arith.constant dense<1.5> : vector<2xf32>
    %11 = arith.constant dense<1.5> : vector<4xf32>
    %12 = arith.constant dense<1> : tensor<2xi32>
    %13 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
    %14 = llvm.mlir.zero : !llvm.struct<(i32, i1)>
    %15 = llvm.mlir.zero : vector<2x!llvm.ptr>
    %16 = llvm.alloca %2 x vector<4xi32> : (i64) -> !llvm.ptr
    %17 = memref.alloca() : memref<4xi32>
    return
  })";

class Trials {
public:
  explicit Trials(unsigned seed) : random(seed) {
    for (Operation &op : main.front().without_terminator())
      pool.push_back(op.getResult(0));
  }

  /// The first of `count` random ops `name` that verifies and crashes a run.
  std::string findCrash(RegisteredOperationName name, unsigned count);

  size_t numRuns = 0;

private:
  Operation *drawOp(RegisteredOperationName name);
  void runToResultsOf(Operation *op);

  OwningOpRef<ModuleOp> module = test::parse(values);
  func::FuncOp main = *module->getOps<func::FuncOp>().begin();
  SmallVector<Value> pool;
  std::mt19937 random;
};

size_t countOperands(OperationName name, size_t otherwise) {
  return name.hasTrait<OpTrait::ZeroOperands>()         ? 0
         : name.hasTrait<OpTrait::OneOperand>()         ? 1
         : name.hasTrait<OpTrait::NOperands<2>::Impl>() ? 2
         : name.hasTrait<OpTrait::NOperands<3>::Impl>() ? 3
         : name.hasTrait<OpTrait::NOperands<4>::Impl>() ? 4
                                                        : otherwise;
}

Operation *Trials::drawOp(RegisteredOperationName name) {
  size_t operands = countOperands(name, random() % 5);
  size_t results = name.hasTrait<OpTrait::ZeroResults>() ? 0
                   : name.hasTrait<OpTrait::OneResult>() ? 1
                                                         : random() % 3;
  // Most ops want some of their types to be equal.
  SmallVector<Value> drawn;
  while (drawn.size() < operands + results) {
    ArrayRef<Value> from = drawn.empty() || random() % 3 ? pool : drawn;
    Value next = from[random() % from.size()];
    drawn.push_back(next);
  }
  ValueRange all = drawn;
  return mutation::tryOp(name, main.front().getTerminator(),
                         all.take_front(operands),
                         TypeRange(all.take_back(results)));
}

void Trials::runToResultsOf(Operation *op) {
  main.front().getTerminator()->setOperands(op->getResults());
  main.setType(FunctionType::get(op->getContext(), {}, op->getResultTypes()));
  Program program(test::builtInSemantics());
  Machine machine(program, {10'000});
  Data results;
  if (machine.call(main, {}, results))
    for (auto [value, type] : llvm::zip(results, op->getResultTypes()))
      formatLeaf(value, type);
}

std::string Trials::findCrash(RegisteredOperationName name, unsigned count) {
  std::string crashed;
  DenseSet<Type> seen;
  for (unsigned i = 0; i < count && crashed.empty(); ++i) {
    Operation *op = nullptr, *exit = main.front().getTerminator();
    // Some verifiers crash too.
    if (!survives([&] { op = drawOp(name); }))
      exit->getPrevNode()->erase();
    if (!op)
      continue;
    auto type = FunctionType::get(op->getContext(), op->getOperandTypes(),
                                  op->getResultTypes());
    if (seen.insert(type).second) {
      ++numRuns;
      if (!survives([&] { runToResultsOf(op); }))
        llvm::raw_string_ostream(crashed) << name << " : " << type;
    }
    exit->setOperands({});
    op->erase();
  }
  return crashed;
}

} // namespace

TEST_CASE("no op that verifies crashes the interpreter by its types") {
  MLIRContext &context = test::context();
  context.loadAllAvailableDialects();
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  Trials trials(/*seed=*/1);
  for (const std::string &row : test::builtInSemantics().names())
    if (auto name = RegisteredOperationName::lookup(row, &context);
        name && name->hasTrait<OpTrait::ZeroRegions>()) {
      std::string crashed = trials.findCrash(*name, 2000);
      INFO(crashed);
      CHECK(crashed.empty());
    }
  CHECK(trials.numRuns > 1000);
}
