#include "assay/Interpreter/Semantics.h"
#include "Expect.h"
#include "assay/Interpreter/Frame.h"
#include "assay/Interpreter/Program.h"

using namespace assay;
using namespace mlir;

namespace released {

namespace {
constexpr const char *ownNames[] = {"my.op0", "my.op1", "my.op2", "my.jump",
                                    "my.yield"};

template <int Number, template <typename> class... Traits>
struct MyOp : Op<MyOp<Number, Traits...>, Traits...> {
  using Op<MyOp, Traits...>::Op;
  static StringRef getOperationName() { return ownNames[Number]; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct MyDialect : Dialect {
  explicit MyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<MyDialect>()) {
    addOperations<MyOp<0>, MyOp<1>, MyOp<2>, MyOp<3, OpTrait::IsTerminator>,
                  MyOp<4, OpTrait::IsTerminator>>();
    allowUnknownOperations();
  }
  static StringRef getDialectNamespace() { return "my"; }
};
} // namespace

static constexpr const char *ownOps = R"(
  func.func @f(%a: index, %m: memref<?xi32>, %t: tensor<2xi32>) -> index {
    %b = "my.op0"(%a, %m, %t) : (index, memref<?xi32>, tensor<2xi32>) -> index
    %c = "my.op1"(%b) : (index) -> index
    %d = "my.op2"(%c) ({
    ^entry(%x: index):
      %y = arith.addi %x, %x : index
      "my.jump"(%y)[^next] : (index) -> ()
    ^next(%z: index):
      "my.yield"(%z) : (index) -> ()
    }) : (index) -> index
    %e = "my.kernel"(%d, %a) : (index, index) -> index
    %p = "family.poison"() : () -> index
    %q = "my.op1"(%p) : (index) -> index
    return %e : index
  })";

/// Gives its first operand plus 1.
static bool runIncrement(MyOp<0> op, Frame &frame) {
  Value number = op->getOperand(0), buffer = op->getOperand(1),
        tensor = op->getOperand(2);
  Decoder &code = frame.code;
  EXPECT(&code.program == &frame.machine.program);
  EXPECT(frame.view(buffer) == frame.view(code[buffer]));
  EXPECT(frame.tensor(tensor) == frame.tensor(code[tensor]));
  EXPECT(frame.tensor(tensor)->shape == Shape{2});
  EXPECT(&frame.elementFormat(buffer) ==
         &code.format(IntegerType::get(op->getContext(), 32)));
  Shape read;
  EXPECT(frame.indices({code[number]}, read) && read == Shape{3});
  EXPECT(frame.integers(ValueRange(number)) == read);
  EXPECT(frame.integers(ArrayRef<OpFoldResult>(OpFoldResult(number))) == read);
  EXPECT(frame.shape(cast<ShapedType>(buffer.getType()), number) == read);
  return frame.set(op->getResult(0), Datum::ofIndex(frame[number].index() + 1));
}

/// Gives its operand times 10.
static bool runTimesTen(MyOp<1> op, Frame &frame) {
  Datum operand = frame.take(op->getOpOperand(0));
  EXPECT(!operand.isPoison());
  frame[op->getResult(0)] = Datum::ofIndex(operand.index() * 10);
  return true;
}

/// Runs its region twice over.
static Step decodeTwice(MyOp<2> op, Decoder &code) {
  Region *region = &op->getRegion(0);
  const DecodedBlock *body = &code.body(*region);
  Slot from = code.operand(op->getOpOperand(0));
  Slots to = code[ValueRange(op->getResults())];
  return [=](Frame &frame) {
    frame.assign(body->arguments, *frame.evaluate(*region, {frame.take(from)}));
    const DecodedBlock *last = frame.run(*body);
    EXPECT(last->exit == region->back().getTerminator());
    frame.pass(to, last->yielded);
    return true;
  };
}

static Step decodeJump(Operation *op, Decoder &code) {
  return [target = &code.block(op->getSuccessor(0)),
          operands = code.operands(op->getOperands())](Frame &frame) {
    return frame.jump(*target, operands);
  };
}

static Datum subtractLane(const Lane &lane) {
  return lane.give(lane.integer(0) - lane.integer(1));
}

static void addOwnRows(Semantics &table) {
  table.add(runIncrement);
  table.addSpeculatable(runTimesTen);
  table.add(decodeTwice);
  table.add("my.jump", Semantics::Decode(decodeJump));
  Kernel kernel = subtractLane;
  table.add({"my.kernel", "my.namesake"}, kernel);
  table.addFamily(
      "the family",
      [](Operation *op) {
        return op->getName().getDialectNamespace() == "family";
      },
      [](Operation *op, Decoder &) -> Step {
        return [op](Frame &frame) { return frame.poison(op); };
      });
  EXPECT(table.findKernel("my.namesake") == kernel && !table.findKernel("x.y"));
  std::vector<std::string> names = table.names();
  EXPECT(llvm::is_sorted(names) && llvm::is_contained(names, "the family"));
}

static void useLane(Machine &machine) {
  static_assert(Lane::NoSignedWrap == 1 && Lane::NoUnsignedWrap == 2 &&
                Lane::Exact == 4 && Lane::NonNegative == 8 &&
                Lane::Disjoint == 16 && Lane::NoNaNs == 32 &&
                Lane::NoInfinities == 64 && Lane::Approximate == 128 &&
                Lane::Flag::EdgeIsPoison == 256);
  ScalarType i8{8}, real{64, &llvm::APFloat::IEEEdouble()};
  Datum five{5}, two{2}, half = Datum::ofFloat(0.5, real);
  Lane lane{
      &machine, {&five, &two, &half}, {i8, i8, real}, i8, 3, 1, Lane::Exact, 7,
      Unstable};
  EXPECT(lane.machine == &machine && lane.operands[1] == &two &&
         lane.types[2] == real && lane.resultType == i8 &&
         lane.operandCount == 3 && lane.resultIndex == 1 &&
         lane.flags == Lane::Exact && lane.mode == 7 && lane.taint == Unstable);
  EXPECT(lane.has(Lane::Exact) && lane.real(2) == 0.5);
  EXPECT(subtractLane(lane).bits == 3 && subtractLane(lane).taint == Unstable);
  EXPECT(lane.give(APInt(8, 1), true).isPoison());
  Lane sum{&machine, {&five, &two}, {i8, i8}, i8, 2};
  EXPECT(Semantics::global().findKernel("arith.addi")(sum).bits == 7);
  lane.undefined("why");
  EXPECT(machine.fault && machine.fault->kind == Fault::Undefined);
}

static void useDecoder(func::FuncOp entry) {
  Program program;
  Machine machine(program);
  Decoder own(program, entry.getBody());
  EXPECT(own.slotCount() == program.decoded(entry).slotCount());
  Frame frame(machine, own);
  Slot listed{2, 1};
  EXPECT(listed.index == 2 && listed.isLastUse == 1);
  frame[listed] = Datum{4};
  EXPECT(frame.take(listed).bits == 4);

  DecodedBlock::Instruction instruction{Decoder::unsupported(entry), entry};
  EXPECT(instruction.op == entry && !instruction.step(frame));
  EXPECT(!Decoder::unsupported(entry, "this")(frame));
  EXPECT(machine.fault->kind == Fault::Unsupported);
  DecodedBlock block{{listed}, {}, entry, {listed, listed}};
  EXPECT(block.arguments.size() == 1 && block.instructions.empty() &&
         block.exit == entry && block.yielded.size() == 2);

  Type vector = VectorType::get({1, 2}, IntegerType::get(&context(), 8));
  Datum regrouped =
      regroup(Datum::ofFields({Datum{1}, Datum{2}}), program.formats[vector]);
  EXPECT(regrouped.aggregate().shape == Shape{1, 2});
}

static void runSemanticsProgram() {
  context().loadDialect<MyDialect>();
  Module module = parse(ownOps);
  func::FuncOp entry = function(module, "f");
  Operation *first = &entry.front().front();
  Semantics own;
  addOwnRows(own);
  EXPECT(own.find(first) && !Semantics::global().find(first));
  addOwnRows(Semantics::global());
  EXPECT(llvm::is_contained(Semantics::global().names(), "scf.for"));

  Program program;
  Machine machine(program);
  assay::View buffer;
  buffer.sizes = buffer.strides = {1};
  Data results;
  EXPECT(machine.call(entry,
                      {Datum::ofIndex(3), Datum::ofView(buffer),
                       *machine.makeAggregate({2}, Datum{})},
                      results));
  EXPECT(results.size() == 1 && results[0].index() == (3 + 1) * 10 * 4 - 3);
  useLane(machine);
  useDecoder(entry);
}

static const Main mainOfSemantics(runSemanticsProgram);

} // namespace released
