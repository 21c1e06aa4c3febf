// Calls, limits and faults.

#include "assay/Interpreter/Machine.h"

#include "assay/Interpreter/Semantics.h"
#include "assay/Interpreter/Tracker.h"

#include <pthread.h>

using namespace mlir;

namespace assay {

std::string formatLocation(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place)
    return "";
  return (place.getFilename().getValue() + ":" + Twine(place.getLine()) + ":" +
          Twine(place.getColumn()))
      .str();
}

static std::string describeOp(StringRef role, Operation *op) {
  if (!op)
    return "";
  std::string text = ("\n  " + role + " " + op->getName().getStringRef()).str();
  if (auto function = op->getParentOfType<FunctionOpInterface>())
    text += " in @" + function.getName().str();
  std::string place = formatLocation(op->getLoc());
  return place.empty() ? text : text + " (" + place + ")";
}

void Fault::blame(Operation *op) {
  if (!stack.empty())
    return;
  stack.push_back(op);
  if (subject.empty())
    subject = op->getName().getStringRef();
}

std::string Fault::describe() const {
  constexpr size_t mostFrames = 8;
  std::string text = message;
  for (auto [i, op] : llvm::enumerate(ArrayRef(stack).take_front(mostFrames)))
    text += describeOp(i == 0 ? "at" : "called by", op);
  if (stack.size() > mostFrames)
    text += "\n  and " + std::to_string(stack.size() - mostFrames) + " more";
  return text + describeOp("allocated by", allocatedAt) +
         describeOp("freed by", releasedAt);
}

Machine::Machine(Program &program, Budget budget, raw_ostream *output)
    : program(program), trace(output), budget(budget),
      aggregateBytesAtStart(Aggregate::liveBytes()) {}

bool Machine::stop(Fault::Kind kind, const Twine &message) {
  if (!fault)
    fault = {kind, message.str()};
  return false;
}

bool Machine::undefined(Hazard hazard, const Twine &message,
                        const Allocation *buffer) {
  if (!fault) {
    undefined(message, buffer);
    fault->hazard = hazard;
  }
  return false;
}

bool Machine::undefined(const Twine &message, const Allocation *buffer) {
  stop(Fault::Undefined, message);
  if (buffer) {
    fault->allocatedAt = buffer->origin;
    fault->releasedAt = buffer->releasedBy;
  }
  return false;
}

bool Machine::unsupported(const Twine &what) {
  return stop(Fault::Unsupported, "unsupported: " + what);
}

bool Machine::unsupported(const Twine &what, StringRef subject) {
  if (!fault) {
    unsupported(what);
    fault->subject = subject;
  }
  return false;
}

bool Machine::exhausted(Fault::Limit limit, const Twine &message) {
  if (!fault) {
    stop(Fault::Exhausted, message);
    fault->limit = limit;
  }
  return false;
}

bool Machine::reserve(uint64_t bytes) {
  uint64_t aggregates = std::max(Aggregate::liveBytes(), aggregateBytesAtStart);
  uint64_t used = memory.liveBytes() + trace.liveBytes() + aggregates -
                  aggregateBytesAtStart;
  return llvm::SaturatingAdd(used, bytes) <= budget.bytes ||
         exhausted(Fault::Limit::Memory, "over the interpreter's memory limit");
}

bool Machine::steerTainted(const Datum &value, const char *role) {
  notice(value);
  if (value.isPoison())
    return undefined(Hazard::PoisonUse, Twine("poison used as ") + role);
  if (value.isUndef())
    return undefined(Hazard::PoisonUse, Twine("undef used as ") + role);
  steeredByInexact = true;
  steeringTaints |= value.taint;
  return true;
}

/// Whether the host's stack can take a function whose regions nest as deeply
/// as the reader allows.
static bool hostStackHasRoom() {
  static constexpr size_t margin = 2 << 20;
  static thread_local const char *floor = [] {
    pthread_attr_t attributes;
    void *lowest = nullptr;
    size_t size = 0;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return static_cast<const char *>(lowest) + std::min(margin, size / 2);
  }();
  return std::less<const void *>()(floor, __builtin_frame_address(0));
}

bool Machine::runBody(FunctionOpInterface function, ArrayRef<Datum> arguments,
                      Data &results) {
  Decoder &code = program.decoded(function);
  Frame frame(*this, code);
  const DecodedBlock &entry = code.body(function.getFunctionBody());
  frame.assign(entry.arguments, arguments);
  if (code.indexWidth() < 64)
    frame.wrapIndices(function.getArguments());
  size_t mark = stackMark();
  const DecodedBlock *last = frame.run(entry);
  if (!last)
    return false;
  // A half-lowered function may end in another dialect's return, and verify.
  if (!last->exit || !last->exit->hasTrait<OpTrait::ReturnLike>() ||
      !llvm::equal(last->exit->getOperandTypes(), function.getResultTypes()))
    return unsupported("a function that does not return what its type says");
  for (Slot slot : last->yielded)
    results.push_back(frame.take(slot));
  unwindStack(mark, last->exit);
  return true;
}

std::optional<bool> Machine::callLibrary(FunctionOpInterface function,
                                         ArrayRef<Datum> arguments,
                                         Data &results, Operation *site) {
  for (Semantics::Library library : program.semantics().libraries)
    if (auto done = library(*this, function, arguments, results, site))
      return done;
  return std::nullopt;
}

bool Machine::callUnguarded(FunctionOpInterface function,
                            ArrayRef<Datum> arguments, Data &results,
                            Operation *site) {
  if (function.isExternal()) {
    if (auto done = callLibrary(function, arguments, results, site))
      return *done && reserve(0);
    if (!externalCall)
      return unsupported("a call of @" + function.getName());
    return externalCall(*this, function, arguments, results) && reserve(0);
  }
  if (callDepth >= budget.callDepth || !hostStackHasRoom())
    return exhausted(Fault::Limit::Recursion,
                     "recursion is too deep: " + Twine(callDepth) +
                         " calls are active");
  ++callDepth;
  bool returned = runBody(function, arguments, results);
  --callDepth;
  if (!returned && site && !fault->stack.empty())
    fault->stack.push_back(site);
  return returned;
}

bool Machine::call(FunctionOpInterface function, ArrayRef<Datum> arguments,
                   Data &results, Operation *site) {
  const CallGuard *guard = program.guardOf(function);
  if (!guard)
    return callUnguarded(function, arguments, results, site);
  Data own;
  auto proceed = [&](ArrayRef<Datum> passed) {
    return callUnguarded(function, passed, own, site);
  };
  if ((*guard)(*this, arguments, own, proceed)) {
    results.append(own);
    return true;
  }
  if (!site)
    fault->blame(function);
  return false;
}

bool Machine::runConstructors(Operation *module) {
  for (Region &region : module->getRegions())
    for (Operation &op : region.getOps()) {
      if (isa<FunctionOpInterface>(op))
        continue;
      const Semantics::Row *row = program.semantics().rowOf(&op);
      if (row && row->construct && !row->construct(&op, *this))
        return false;
      if (op.hasTrait<OpTrait::SymbolTable>() && !runConstructors(&op))
        return false;
    }
  return true;
}

FunctionOpInterface Machine::functionAt(const Datum &pointer) {
  if (!steer(pointer, "a function"))
    return nullptr;
  Allocation *found = memory.find(memory.resolve(pointer.bits));
  if (found && found->kind == Allocation::Function)
    return cast<FunctionOpInterface>(found->origin);
  undefined(Hazard::BadCall, "call of something that is not a function");
  return nullptr;
}

} // namespace assay
