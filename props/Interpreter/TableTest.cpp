// The table of semantics: its rows, and the reasons that a run gives.

#include "props/Interpreter/Running.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace assay::test;
using namespace mlir;

/// The attributes of `name` that its row leaves out; nothing if it has no row.
static auto unclassified(const Semantics &semantics, OperationName name) {
  OperationState state(UnknownLoc::get(&context()), name);
  OwningOpRef<Operation *> op = Operation::create(state);
  return semantics.unclassifiedAttributes(*op);
}

TEST_CASE("every attribute of a supported op is classified") {
  context().loadAllAvailableDialects();
  size_t supported = 0;
  for (RegisteredOperationName name : context().getRegisteredOperations())
    if (auto missing = unclassified(builtInSemantics(), name)) {
      ++supported;
      INFO(name.getStringRef().str() << ": " << llvm::join(*missing, " "));
      CHECK(missing->empty());
    }
  CHECK(supported >= builtInSemantics().names().size());
}

TEST_CASE("an attribute or property that a row leaves out is noticed") {
  context().loadAllAvailableDialects();
  Semantics table;
  table.add("llvm.getelementptr", Semantics::Decode(),
            {.modelled = "elem_type"});
  CHECK(unclassified(table, OperationName("llvm.getelementptr", &context())) ==
        std::vector<std::string>{"rawConstantIndices", "noWrapFlags"});
}

namespace {
struct Weights {
  std::vector<int64_t> each;
};
} // namespace

TEST_CASE("a kernel takes any number of operands, and attributes of its own") {
  std::string module = mainOf("vector<2xi8>", R"(
      %a = arith.constant dense<[1, 2]> : vector<2xi8>
      %b = arith.constant 10 : i8
      %s = "mine.dot"(%b, %b, %b, %b, %b) {weights = array<i64: 0, 0, 0, 1, 2>}
          : (i8, i8, i8, i8, i8) -> i8
      %r = "mine.dot"(%a, %a, %a, %s, %a) {weights = array<i64: 1, 2, 3, 1, 4>}
          : (vector<2xi8>, vector<2xi8>, vector<2xi8>, i8, vector<2xi8>)
          -> vector<2xi8>)");
  CHECK(runMain(module).text == "unsupported: mine.dot");
  Semantics table = builtInSemantics();
  table.addKernel(
      "mine.dot",
      [](const Lane &lane) {
        APInt sum(lane.resultType.width, 0);
        for (auto [i, weight] : llvm::enumerate(lane.decoded<Weights>().each))
          sum += lane.integer(i) * weight;
        return lane.give(sum);
      },
      [](Operation *op, Lane &lane) {
        auto weights = op->getAttrOfType<DenseI64ArrayAttr>("weights");
        lane.attributes = Weights{weights.asArrayRef().vec()};
      });
  CHECK(runMain(module, nullptr, table).text == "[40, 50]");
}

TEST_CASE("a kernel that is added by name has the flags of its op") {
  Semantics table = builtInSemantics();
  table.add({"arith.shrui"}, [](const Lane &lane) {
    return lane.give(APInt(8, lane.has(Lane::Exact)));
  });
  CHECK(runMain(mainOf("i8", R"(%a = arith.constant 4 : i8
                                %r = arith.shrui %a, %a exact : i8)"),
                nullptr, table)
            .text == "1");
}

TEST_CASE("a fault names what is at fault") {
  auto [body, kind, subject] =
      GENERATE(table<std::string, Fault::Kind, std::string>({
          {R"(%r = "mine.op"() : () -> i8)", Fault::Unsupported, "mine.op"},
          {"%f = arith.constant 1.0 : f80\n%r = arith.fptosi %f : f80 to i8",
           Fault::Unsupported, "f80"},
          {"%p = llvm.mlir.zero : !llvm.ptr\n"
           "%r = llvm.load %p invariant : !llvm.ptr -> i8",
           Fault::Unsupported, "invariant"},
          {"%z = arith.constant 0 : i8\n%r = arith.divui %z, %z : i8",
           Fault::Undefined, "arith.divui"},
      }));
  MainRun run = runMain(mainOf("i8", body));
  REQUIRE(run.fault.has_value());
  CHECK(run.fault->kind == kind);
  CHECK(run.fault->subject == subject);
  CHECK(run.fault->limit == Fault::Limit::None);
}

TEST_CASE("a fault names the limit that was reached") {
  auto limitOf = [](const std::string &body) {
    MainRun run = runMain(mainOf("i8", body));
    return run.fault ? run.fault->limit : Fault::Limit::None;
  };
  CHECK(limitOf("%r = call @main() : () -> i8") == Fault::Limit::Recursion);
  CHECK(limitOf(R"(%m = memref.alloc() : memref<10000000000xi8>
                   %r = arith.constant 0 : i8)") == Fault::Limit::Memory);
}
