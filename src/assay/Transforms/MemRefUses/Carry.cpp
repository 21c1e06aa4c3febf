// Replays one iteration in program order. Each block records what has certainly
// been written in it so far, and a read must be covered by the blocks around
// it. Reads are overestimated, and writes underestimated.

#include "assay/Transforms/MemRefUses/Carry.h"

#include "assay/Transforms/MemRefUses/Positions.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/AddressRanges.h"

#include <map>

using namespace mlir;
using llvm::AddressRange;

namespace assay::memrefs {
namespace {

/// An access's map and operands: equal names are the same element.
using ElementName = SmallVector<const void *>;

/// Consecutive elements, from one that is known by name only.
struct NamedRun {
  ElementName start;
  int64_t length;
};

struct Written {
  llvm::AddressRanges positions;
  /// The longest run from each element.
  std::map<ElementName, int64_t> runs;
};

/// A read by `op`, or a write that is complete once `op` has run. That of a
/// conditional is what both its arms write.
struct Event {
  Operation *op;
  bool isWrite;
  Positions positions;
  std::optional<NamedRun> run;
};

} // namespace

static std::optional<NamedRun> getNamedRun(const Access &access) {
  std::optional<int64_t> length = access.getLength();
  if (!length)
    return std::nullopt;
  NamedRun run{{access.map.getAsOpaquePointer()}, *length};
  for (Value operand : access.getIndexOperands())
    run.start.push_back(operand.getAsOpaquePointer());
  return run;
}

static void addEvents(OpOperand &use, Operation *loop,
                      std::vector<Event> &events) {
  Operation *op = use.getOwner();
  auto type = cast<MemRefType>(use.get().getType());
  AddressRange all = type.hasStaticShape()
                         ? AddressRange(0, type.getNumElements())
                         : everything;
  if (isa<memref::CopyOp>(op))
    events.push_back({op, use.getOperandNumber() == 1, {all}});
  std::optional<Access> access = getAccess(use);
  if (access && access->reads) {
    Positions read = getRead(*access, type);
    events.push_back({op, false, read.empty() ? Positions{all} : read,
                      getNamedRun(*access)});
  }
  if (!access || !access->writes)
    return;
  SmallVector<Loop> nest;
  events.push_back(
      {op, true, getWritten(*access, use.get(), nest), getNamedRun(*access)});
  while ((op = op->getParentOp()) != loop) {
    SmallVector<Loop, 1> around = getLoops(op);
    if (around.empty())
      break;
    nest.append(around);
    events.push_back({op, true, getWritten(*access, use.get(), nest)});
  }
}

static bool isCovered(const Event &read, ArrayRef<const Written *> scopes) {
  for (const Written *scope : scopes)
    if (read.run)
      if (auto written = scope->runs.find(read.run->start);
          written != scope->runs.end() && written->second >= read.run->length)
        return true;
  for (AddressRange wanted : read.positions)
    for (uint64_t next = wanted.start(); next < wanted.end();) {
      uint64_t before = next;
      for (const Written *scope : scopes)
        if (auto range = scope->positions.getRangeThatContains(next))
          next = range->end();
      if (next == before)
        return false;
    }
  return true;
}

static bool hasTwoArms(Operation *op) {
  return isa<scf::IfOp, affine::AffineIfOp>(op) && !op->getRegion(1).empty();
}

/// Adds what both arms of the conditional `op` have written to its own block.
static void joinArms(Operation *op, DenseMap<Block *, Written> &written) {
  Written first = written.lookup(&op->getRegion(0).front());
  Written second = written.lookup(&op->getRegion(1).front());
  Written &here = written[op->getBlock()];
  for (size_t i = 0, j = 0;
       i < first.positions.size() && j < second.positions.size();) {
    AddressRange a = first.positions[i], b = second.positions[j];
    if (a.intersects(b))
      here.positions.insert(
          {std::max(a.start(), b.start()), std::min(a.end(), b.end())});
    ++(a.end() < b.end() ? i : j);
  }
  for (const auto &[start, length] : first.runs)
    if (auto same = second.runs.find(start); same != second.runs.end())
      here.runs[start] =
          std::max(here.runs[start], std::min(length, same->second));
}

Operation *findCarriedRead(Value buffer, Operation *loop,
                           const PostOrder &order) {
  std::vector<Event> events;
  for (OpOperand &use : buffer.getUses())
    addEvents(use, loop, events);
  DenseSet<Operation *> around;
  for (size_t i = 0, count = events.size(); i < count; ++i)
    for (Operation *op = events[i].op->getParentOp();
         op != loop && around.insert(op).second; op = op->getParentOp())
      if (hasTwoArms(op))
        events.push_back({op, true});
  llvm::sort(events, [&](const Event &lhs, const Event &rhs) {
    return std::pair(order.at(lhs.op), lhs.isWrite) <
           std::pair(order.at(rhs.op), rhs.isWrite);
  });

  DenseMap<Block *, Written> written;
  for (const Event &event : events) {
    if (hasTwoArms(event.op)) {
      joinArms(event.op, written);
      continue;
    }
    if (event.isWrite) {
      Written &here = written[event.op->getBlock()];
      for (AddressRange positions : event.positions)
        here.positions.insert(positions);
      if (event.run) {
        int64_t &longest = here.runs[event.run->start];
        longest = std::max(longest, event.run->length);
      }
      continue;
    }
    SmallVector<const Written *> scopes;
    for (Operation *op = event.op; op != loop; op = op->getParentOp())
      if (auto found = written.find(op->getBlock()); found != written.end())
        scopes.push_back(&found->second);
    if (!isCovered(event, scopes))
      return event.op;
  }
  return nullptr;
}

} // namespace assay::memrefs
