// Launches of `gpu`. The device shares the host's memory, and what is
// asynchronous completes at once. Threads run one after another, so they cannot
// wait for each other: barriers and subgroup ops are unsupported.

#include "assay/Dialects/Gpu/Semantics.h"

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/Races.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::dialects {

namespace {
/// The thread that is running. Each list has x, y and z, or is empty outside
/// any launch.
struct Thread {
  Shape blockId, threadId, gridSize, blockSize;
};

/// The code of a launch.
struct DeviceCode {
  Frame &frame;
  Region &body;
  ArrayRef<BlockArgument> workgroupBuffers, privateBuffers;
  /// Sets the other arguments of the body.
  function_ref<void(const Thread &)> bind;
};
} // namespace

static bool allocateAttributions(Frame &frame, ArrayRef<BlockArgument> buffers,
                                 Operation *origin) {
  return llvm::all_of(buffers, [&](BlockArgument buffer) {
    auto type = dyn_cast<MemRefType>(buffer.getType());
    if (!type || !type.hasStaticShape())
      return frame.machine.unsupported("an attribution of this type");
    auto view = allocateBuffer(frame.machine, type, type.getShape(), {}, 0,
                               Allocation::Stack, origin);
    return view && frame.set(buffer, Datum::ofView(std::move(*view)));
  });
}

/// Runs `body` with `buffers`, which then die with all else on its stack.
static bool withAttributions(Frame &frame, ArrayRef<BlockArgument> buffers,
                             Operation *launch, function_ref<bool()> body) {
  size_t mark = frame.machine.stackMark();
  if (!allocateAttributions(frame, buffers, launch) || !body())
    return false;
  frame.machine.unwindStack(mark, launch);
  return true;
}

static bool runGrid(Operation *launch, const DeviceCode &code, Thread &thread) {
  Frame &frame = code.frame;
  RaceDetector races(frame.machine, launch);
  auto runThread = [&](ArrayRef<int64_t> threadId) {
    thread.threadId = Shape(threadId);
    races.beginIteration();
    code.bind(thread);
    return withAttributions(frame, code.privateBuffers, launch, [&] {
      return frame.run(frame.code.body(code.body)) != nullptr;
    });
  };
  return races.run([&] {
    return forEachIndex(thread.gridSize, [&](ArrayRef<int64_t> blockId) {
      thread.blockId = Shape(blockId);
      return frame.machine.spend(1) &&
             withAttributions(frame, code.workgroupBuffers, launch, [&] {
               return forEachIndex(thread.blockSize, runThread);
             });
    });
  });
}

static bool readSizes(Frame &frame, gpu::KernelDim3 given, Shape &sizes) {
  if (!frame.indices(frame.code[ValueRange{given.x, given.y, given.z}], sizes))
    return false;
  return elementCount(sizes) ||
         frame.machine.undefined(Hazard::NegativeSize,
                                 "a launch of size " + formatIndices(sizes));
}

template <typename Op>
static bool launch(Op op, Frame &host, const DeviceCode &code) {
  if (op.hasClusterSize())
    return host.machine.unsupported("a launch in clusters");
  Thread &thread = host.machine.state<Thread>();
  llvm::SaveAndRestore outer(thread, Thread());
  return readSizes(host, op.getGridSizeOperandValues(), thread.gridSize) &&
         readSizes(host, op.getBlockSizeOperandValues(), thread.blockSize) &&
         runGrid(op, code, thread);
}

static bool runLaunch(gpu::LaunchOp op, Frame &frame) {
  auto bind = [&](const Thread &thread) {
    for (auto [argument, number] : llvm::zip(
             op.getBody().getArguments(),
             llvm::concat<const int64_t>(thread.blockId, thread.threadId,
                                         thread.gridSize, thread.blockSize)))
      frame[argument] = Datum::ofIndex(number);
  };
  return launch(op, frame,
                {frame, op.getBody(), op.getWorkgroupAttributions(),
                 op.getPrivateAttributions(), bind});
}

/// Checks a size that a kernel is known to be launched with, if it has one.
static bool checkKnownSize(Frame &frame, DenseI32ArrayAttr known,
                           gpu::KernelDim3 given) {
  return !known ||
         llvm::equal(known.asArrayRef(),
                     frame.integers(ValueRange{given.x, given.y, given.z})) ||
         frame.machine.undefined(Hazard::BrokenPromise,
                                 "broken promise: the known size of a launch");
}

static bool runLaunchFunc(gpu::LaunchFuncOp op, Frame &host) {
  Machine &machine = host.machine;
  auto kernel = machine.program.symbols.lookupNearestSymbolFrom<gpu::GPUFuncOp>(
      op, op.getKernel());
  if (!kernel || kernel.getArgumentTypes() != op.getKernelOperands().getTypes())
    return machine.unsupported("a launch of this kernel");
  Frame device(machine, machine.program.decoded(kernel));
  auto bind = [&](const Thread &) {
    for (auto [argument, operand] :
         llvm::zip(kernel.getArguments(), op.getKernelOperands()))
      device[argument] = host[operand];
  };
  return checkKnownSize(host, kernel.getKnownBlockSizeAttr(),
                        op.getBlockSizeOperandValues()) &&
         checkKnownSize(host, kernel.getKnownGridSizeAttr(),
                        op.getGridSizeOperandValues()) &&
         launch(op, host,
                {device, kernel.getBody(), kernel.getWorkgroupAttributions(),
                 kernel.getPrivateAttributions(), bind});
}

/// Gives `number`, which is one of, or as many as, `extent`.
template <typename Op>
static bool giveCoordinate(Op op, Frame &frame, int64_t number,
                           int64_t extent) {
  std::optional<APInt> bound = op.getUpperBound();
  if (bound && bound->slt(extent))
    return frame.machine.undefined(
        Hazard::BrokenPromise, "broken promise: the upper bound of a launch");
  return frame.set(op.getResult(), Datum::ofIndex(number));
}

static const Thread *runningThread(Machine &machine) {
  const Thread &thread = machine.state<Thread>();
  if (!thread.threadId.empty())
    return &thread;
  machine.unsupported("code for a device, outside any launch");
  return nullptr;
}

template <typename Op, Shape Thread::*Number, Shape Thread::*Extent>
static bool runCoordinate(Op op, Frame &frame) {
  const Thread *thread = runningThread(frame.machine);
  auto dim = static_cast<size_t>(op.getDimension());
  return thread && giveCoordinate(op, frame, (thread->*Number)[dim],
                                  (thread->*Extent)[dim]);
}

static bool runGlobalId(gpu::GlobalIdOp op, Frame &frame) {
  const Thread *thread = runningThread(frame.machine);
  if (!thread)
    return false;
  auto dim = static_cast<size_t>(op.getDimension());
  int64_t size = thread->blockSize[dim];
  return giveCoordinate(
      op, frame, thread->blockId[dim] * size + thread->threadId[dim],
      elementCount({thread->gridSize[dim], size}).value_or(INT64_MAX));
}

static bool runAlloc(gpu::AllocOp op, Frame &frame) {
  auto sizes = frame.shape(op.getType(), op.getDynamicSizes());
  Shape symbols;
  if (!sizes || !frame.indices(frame.code[op.getSymbolOperands()], symbols))
    return false;
  auto view = allocateBuffer(frame.machine, op.getType(), *sizes, symbols, 0,
                             Allocation::Heap, op);
  return view && frame.set(op.getMemref(), Datum::ofView(std::move(*view)));
}

static bool runDealloc(gpu::DeallocOp op, Frame &frame) {
  const View *view = frame.view(op.getMemref());
  return view && frame.machine.free(view->allocated, op);
}

static bool runMemcpy(gpu::MemcpyOp op, Frame &frame) {
  const View *from = frame.view(op.getSrc()), *to = frame.view(op.getDst());
  return from && to &&
         copyBuffer(frame.machine, *to, *from,
                    frame.elementFormat(op.getSrc()).size);
}

static bool runMemset(gpu::MemsetOp op, Frame &frame) {
  const View *view = frame.view(op.getDst());
  if (!view)
    return false;
  auto filled = frame.machine.makeAggregate(view->sizes, frame[op.getValue()]);
  return filled && giveInDestination(op, frame, op.getDst(), *filled);
}

void addGpuSemantics(Semantics &table) {
  using namespace gpu;
  table.add(runLaunch, {.ignored = "module function"});
  table.add(runLaunchFunc, {.modelled = "kernel"});
  Attributes place{.modelled = "dimension upper_bound"};
  table.add(runCoordinate<ThreadIdOp, &Thread::threadId, &Thread::blockSize>,
            place);
  table.add(runCoordinate<BlockDimOp, &Thread::blockSize, &Thread::blockSize>,
            place);
  table.add(runCoordinate<BlockIdOp, &Thread::blockId, &Thread::gridSize>,
            place);
  table.add(runCoordinate<GridDimOp, &Thread::gridSize, &Thread::gridSize>,
            place);
  table.add(runGlobalId, place);
  table.add(runAlloc, {.ignored = "hostShared"});
  table.add(runDealloc);
  table.add(runMemcpy);
  table.add(runMemset);
  table.add<WaitOp>(decodeNothing);
  table.add<HostRegisterOp>(decodeNothing);
  table.add<HostUnregisterOp>(decodeNothing);
}

} // namespace assay::dialects
