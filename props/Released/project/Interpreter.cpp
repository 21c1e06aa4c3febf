#include "Expect.h"
#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Datum.h"
#include "assay/Interpreter/Format.h"
#include "assay/Interpreter/Machine.h"
#include "assay/Interpreter/Memory.h"
#include "assay/Interpreter/Trace.h"

using namespace assay;
using namespace mlir;

namespace released {

static const ScalarType f64{64, &llvm::APFloat::IEEEdouble()};

static void useDatum() {
  static_assert(Poison == 1 && Inexact == 2 && Unstable == 4 &&
                Taint::OpenPayload == 8);
  EXPECT(f64.width == 64 && f64.semantics &&
         ScalarType::of(Float64Type::get(&context())) == f64);
  llvm::IntrusiveRefCntPtr<assay::Object> none;
  Datum listed{7, Inexact, none};
  EXPECT(listed.bits == 7 && listed.taint == Inexact && !listed.object);
  EXPECT(Datum::poison().isPoison() && Datum::ofIndex(-2).index() == -2);
  EXPECT(Datum::ofIndex(1, Poison).isPoison());
  APInt wide = APInt::getAllOnes(128);
  EXPECT(Datum::ofInteger(wide).integer(128) == wide);
  EXPECT(Datum::ofInteger(APInt(8, 3), Poison).isPoison());
  EXPECT(Datum::ofFloat(1.5, f64).real(f64) == 1.5);
  EXPECT(Datum::ofFloat(1.5, f64, Poison).isPoison());
  EXPECT(formatScalar(Datum{255}, ScalarType{8}) == "-1");

  uint64_t before = Aggregate::liveBytes();
  Aggregate own({2}, {Datum{1}, Datum{2}});
  EXPECT(own.shape == Shape{2} && Aggregate::liveBytes() > before);
  Datum tensor = Datum::ofAggregate(own.shape, own.elements), copy = tensor;
  copy.ownAggregate().elements[0] = Datum{9};
  EXPECT(tensor.aggregate().elements[0].bits == 1);
  EXPECT(Datum::ofFields({tensor, listed}).aggregate().elements.size() == 2);

  EXPECT(elementCount({2, 3}) == 6 && !elementCount({-1}));
  EXPECT(rowMajorStrides({2, 3}) == Shape{3, 1});
  EXPECT(assay::linearize({1, 1}, {2, 3}) == 4);
  std::string seen;
  EXPECT(forEachIndex({1, 2}, [&](ArrayRef<int64_t> indices) {
    seen += formatIndices(indices);
    return true;
  }));
  EXPECT(seen == "[0, 0][0, 1]");
}

static void useFormat() {
  Builder types(&context());
  Formats formats;
  const Format &i32 = formats[types.getI32Type()];
  Format listed{Format::Struct, f64, 1, 2, 4, {5}, {&i32}, {6}, 7};
  EXPECT(listed.kind == Format::Struct && listed.scalar == f64 &&
         listed.storeSize == 1 && listed.size == 2 && listed.alignment == 4 &&
         listed.shape[0] == 5 && listed.fields[0] == &i32 &&
         listed.offsets[0] == 6 && listed.rowSize == 7);
  const Format &vector = formats[VectorType::get({3}, types.getI32Type())];
  EXPECT(vector.field(2).size == 4 && vector.offsetOf(2) == 8);
  EXPECT(vector.filledWith(Datum{1}).aggregate().elements.size() == 3);
  EXPECT(countFromZero<Format::Kind>(
      {Format::Scalar, Format::Sequence, Format::Struct, Format::Boxed}));
}

static void useMemory(Operation *op, const Format &i32) {
  EXPECT(countFromZero<Allocation::Kind>(
      {Allocation::Heap, Allocation::Stack, Allocation::Global,
       Allocation::Borrowed, Allocation::Function}));
  std::unique_ptr<uint8_t[], Allocation::Free> bytes(
      static_cast<uint8_t *>(std::malloc(2)));
  Allocation listed{std::move(bytes),  1,   op, nullptr, 2,
                    Allocation::Stack, true};
  EXPECT(listed.bytes && listed.size == 1 && listed.origin == op &&
         !listed.releasedBy && listed.start == 2 &&
         listed.kind == Allocation::Stack && listed.isConstant);

  Memory memory;
  uint64_t address = memory.allocate(8, 4, Allocation::Heap, op);
  Allocation &made = *memory.find(address);
  EXPECT(made.isLive() && memory.addressOf(made) == address);
  EXPECT(memory.read(made, 4, i32).isPoison() && memory.liveBytes() >= 8);
  memory.write(made, 0, i32, Datum{5});
  Memory::move(made, 4, made, 0, 4);
  EXPECT(memory.read(made, 4, i32).bits == 5);
  EXPECT(memory.leaks({}).size() == 1 &&
         memory.leaks({Datum{address}}).empty());
  memory.release(made, op);
  EXPECT(!made.isLive() && made.releasedBy == op && !memory.find(0));
  static_assert(Memory::halfRange * 2 == uint64_t(1) << Memory::rangeBits);
}

static void useTrace() {
  Trace::Event listed{"x", Datum{1}, f64};
  EXPECT(listed.text == "x" && listed.number.bits == 1 && listed.type == f64);
  std::string shown;
  llvm::raw_string_ostream stream(shown);
  Trace kept, printed(&stream);
  for (Trace *trace : {&kept, &printed}) {
    trace->print("a");
    trace->print(Datum{255}, ScalarType{8}, true);
    trace->decorate("b");
    trace->record(Datum{2}, ScalarType{8});
    trace->record("c");
  }
  EXPECT(shown == "a-1b");
  EXPECT(kept.events().size() == 2 && kept.events()[0].text == "a");
  EXPECT(kept.tail() == "c" && kept.liveBytes() > 0);
}

static void useFaults(Operation *op) {
  EXPECT(countFromZero<Fault::Kind>({Fault::Undefined, Fault::Aborted,
                                     Fault::OutOfFuel, Fault::Exhausted,
                                     Fault::Unsupported}));
  Fault listed{Fault::Aborted, "why", {op}, op, nullptr};
  EXPECT(listed.kind == Fault::Aborted && listed.message == "why" &&
         listed.stack[0] == op && listed.allocatedAt == op &&
         !listed.releasedAt && StringRef(listed.describe()).contains("why"));
  EXPECT(formatLocation(FileLineColLoc::get(&context(), "f", 1, 2)) == "f:1:2");
  Budget budget{10, 1000, 3};
  EXPECT(budget.steps == 10 && budget.bytes == 1000 && budget.callDepth == 3);

  auto ends = [&](Fault::Kind kind, function_ref<bool(Machine &)> act) {
    Program program;
    Machine machine(program, budget);
    return !act(machine) && machine.fault && machine.fault->kind == kind;
  };
  EXPECT(ends(Fault::Aborted,
              [](Machine &m) { return m.stop(Fault::Aborted, "why"); }));
  EXPECT(ends(Fault::Undefined, [](Machine &m) { return m.undefined("why"); }));
  EXPECT(ends(Fault::Undefined,
              [](Machine &m) { return m.undefined("why", nullptr); }));
  EXPECT(
      ends(Fault::Unsupported, [](Machine &m) { return m.unsupported("x"); }));
  EXPECT(ends(Fault::OutOfFuel, [](Machine &m) { return m.spend(11); }));
  EXPECT(ends(Fault::OutOfFuel, [](Machine &m) { return m.canSpend(11); }));
  EXPECT(ends(Fault::Exhausted, [](Machine &m) { return m.reserve(2000); }));
  EXPECT(ends(Fault::Undefined,
              [](Machine &m) { return m.steer(Datum::poison(), "a test"); }));
}

static void useMachineMemory(Machine &machine, Operation *op) {
  Builder types(&context());
  const Format &i32 = machine.program.formats[types.getI32Type()];
  uint64_t heap = *machine.allocate(4, 4, Allocation::Heap, op);
  size_t mark = machine.stackMark();
  uint64_t stack = *machine.allocate(4, 4, Allocation::Stack, op);
  Datum loaded;
  EXPECT(machine.store(heap, i32, Datum{3}) &&
         machine.copy(stack, heap, 4, false) &&
         machine.load(stack, i32, loaded) && loaded.bits == 3);
  machine.unwindStack(mark, op);
  EXPECT(machine.peakStackBytes >= 4 && !machine.memory.find(stack)->isLive());
  EXPECT(machine.free(heap, op) && !machine.memory.find(heap)->isLive());
  EXPECT(machine.makeAggregate({2}, loaded)->aggregate().elements[1].bits == 3);
  EXPECT(machine.poisonOf(types.getI32Type()).isPoison());
  EXPECT(
      machine.constant(types.getI32IntegerAttr(4), types.getI32Type())->bits ==
      4);
  EXPECT(machine.functionAt(Datum{*machine.addressOf(op)}) == op);
}

static void useBuffers(Machine &machine, Operation *op) {
  auto type = MemRefType::get({2, 3}, IntegerType::get(&context(), 32));
  const Format &i32 = machine.program.formats[type.getElementType()];
  assay::View bare = *layOut(machine, type, {2, 3}, {});
  EXPECT(bare.offset == 0 && bare.sizes == Shape{2, 3} &&
         bare.strides == Shape{3, 1} && bare.symbols.empty() &&
         bare.position({1, 1}) == 4 && conforms(bare, type));
  std::shared_ptr<const AffineCode> layout = bare.layout;
  EXPECT(!layout && Datum::ofView(bare).view().sizes == bare.sizes);

  auto one =
      *allocateBuffer(machine, type, {2, 3}, {}, 4, Allocation::Heap, op);
  auto two = *allocateAnyBuffer(machine, type, {2, 3}, Allocation::Heap, op);
  uint64_t address = 0;
  EXPECT(locate(machine, one, {1, 0}, i32, address) &&
         address == one.aligned + 12 && one.allocated != two.allocated);
  EXPECT(writeBuffer(machine, one, i32, *machine.makeAggregate({2, 3}, {8})));
  EXPECT(copyBuffer(machine, two, one, 4));
  EXPECT(readBuffer(machine, two, i32)->aggregate().elements[5].bits == 8);
  Data fields = *toDescriptor(machine, one, type, 64, Allocation::Stack);
  EXPECT(fields.size() == 7 &&
         fromDescriptor(machine, fields, true, 64)->view().aligned ==
             one.aligned);
}

/// Nothing here names the table of semantics, which must be there even so.
static void useMachine() {
  Module module = parse(R"(
    func.func private @outside(i32) -> i32
    func.func @f(%a: i32) -> i32 {
      %b = call @outside(%a) : (i32) -> i32
      %c = arith.muli %b, %b : i32
      vector.print %c : i32
      return %c : i32
    })");
  func::FuncOp entry = function(module, "f");
  Program program;
  std::string shown;
  llvm::raw_string_ostream stream(shown);
  Machine machine(program, Budget{}, &stream);
  Machine::ExternalCall answer = [](Machine &, FunctionOpInterface,
                                    ArrayRef<Datum> arguments, Data &results) {
    results.push_back(Datum{arguments[0].bits + 1});
    return true;
  };
  machine.externalCall = answer;
  Data results;
  EXPECT(machine.call(entry, {Datum{2}}, results) && results[0].bits == 9);
  EXPECT(machine.call(entry, {Datum{3}}, results, entry) &&
         results.size() == 2);
  EXPECT(shown == "9\n16\n" && machine.trace.events().empty());
  EXPECT(machine.steps > 0 && !machine.steeredByInexact && !machine.sawAddress);
  EXPECT(program.symbols.getSymbolTable(*module).lookup("f") == entry);

  useMemory(entry, program.formats[entry.getResultTypes()[0]]);
  useFaults(entry);
  Machine plain(program);
  useMachineMemory(plain, entry);
  useBuffers(plain, entry);
  EXPECT(!plain.fault);
}

static void runInterpreterProgram() {
  useDatum();
  useFormat();
  useTrace();
  useMachine();
}

static const Main mainOfInterpreter(runInterpreterProgram);

} // namespace released
