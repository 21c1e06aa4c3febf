#include "assay/Execute/Model/NativeFunction.h"

#include "assay/Execute/Channel.h"
#include "assay/Execute/Child.h"
#include "assay/Execute/Model/HostCall.h"
#include "assay/Support/Clock.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"

#include <poll.h>
#include <unistd.h>

using namespace mlir;

namespace assay {

HostState &hostState() {
  static HostState state;
  return state;
}

NativeFunction::NativeFunction() = default;
NativeFunction::~NativeFunction() = default;

namespace {
/// What comes before the shape and the bytes of an array on the socket.
struct Envelope {
  enum Kind { Probed, Output, End };

  Kind kind;
  size_t probe = 0;
  /// It is the same in a fork.
  Type element = {};
};
} // namespace

template <typename Value>
static StringRef bytesOf(ArrayRef<Value> values) {
  return {reinterpret_cast<const char *>(values.data()),
          values.size() * sizeof(Value)};
}

static void sendArray(int socket, Envelope envelope, const Array &array) {
  envelope.element = array.element;
  sendMessage(socket, bytesOf(ArrayRef(envelope)).str() +
                          bytesOf(ArrayRef(array.shape)).str());
  sendMessage(socket, array.bytes);
}

static bool receiveArray(const Child &child, Envelope &envelope, Array &array) {
  for (pollfd socket{child.socket(), POLLIN, 0}; poll(&socket, 1, 200) <= 0;)
    if (child.isOverdue())
      return false;
  std::string head;
  if (!receiveMessage(child.socket(), head) || head.size() < sizeof envelope)
    return false;
  llvm::copy(StringRef(head).take_front(sizeof envelope),
             reinterpret_cast<char *>(&envelope));
  if (envelope.element)
    array = Array(envelope.element, {});
  array.shape.resize((head.size() - sizeof envelope) / sizeof(int64_t));
  llvm::copy(StringRef(head).drop_front(sizeof envelope),
             reinterpret_cast<char *>(array.shape.data()));
  return receiveMessage(child.socket(), array.bytes);
}

void NativeFunction::serve(int socket, const Arrays &inputs,
                           const NativeSetup &setup) const {
  constexpr uint64_t mostProbedBytes = uint64_t(3) << 29;
  uint64_t probedBytes = 0;
  std::vector<bool> isSeen(probes.size());
  auto onProbe = [&](size_t probe, int64_t rank, const char *descriptor) {
    if (isSeen[probe] || probedBytes > mostProbedBytes)
      return;
    isSeen[probe] = true;
    Array array = readDescriptor(descriptor, rank,
                                 *ArrayType::of(probes[probe].value.getType()));
    probedBytes += array.bytes.size();
    sendArray(socket, {Envelope::Probed, probe}, array);
  };
  hostState() = {setup.roundingSeed, setup.fill, onProbe};
  HostCall call(bridge, inputs, setup.expected, setup.fill);
  engine->initialize();
  packed(call.slots());
  Arrays outputs = call.readOutputs();
  for (auto [global, address] : variables) {
    Array &contents = outputs.emplace_back(
        ArrayType::of(global.type)->make(global.type.getShape()));
    std::copy_n(address, contents.bytes.size(), contents.bytes.data());
  }
  for (const Array &output : outputs)
    sendArray(socket, {Envelope::Output}, output);
  std::fflush(stdout);
  sendArray(socket, {Envelope::End}, Array());
}

NativeRun NativeFunction::run(const Arrays &inputs,
                              const NativeSetup &setup) const {
  // The limit of a worker holds for its fork too.
  constexpr uint64_t addressSpace = uint64_t(1) << 46;
  int printed = makeMemoryFile();
  double start = steadySeconds();
  Child child(addressSpace, [&](int socket, Stage &stage) {
    dup2(printed, STDOUT_FILENO);
    stage.enter(Stage::InPass, "", setup.seconds);
    serve(socket, inputs, setup);
  });
  NativeRun run;
  for (Envelope envelope{Envelope::Output};
       envelope.kind != Envelope::End && !run.failure;) {
    Array array;
    if (!receiveArray(child, envelope, array))
      run.failure = child.postMortem();
    else if (envelope.kind == Envelope::Probed)
      run.probes.emplace_back(envelope.probe, std::move(array));
    else if (envelope.kind == Envelope::Output)
      run.outputs.push_back(std::move(array));
  }
  run.seconds = steadySeconds() - start;
  run.printed = readMemoryFile(printed);
  close(printed);
  return run;
}

std::vector<std::string> NativeFunction::labels() const {
  std::vector<std::string> all;
  all.reserve(bridge.results.size());
  for (size_t position = 0; position < bridge.results.size(); ++position)
    all.push_back("result " + std::to_string(position));
  for (auto [position, passage] : llvm::enumerate(bridge.arguments))
    if (isa<BaseMemRefType>(passage.original))
      all.push_back("argument " + std::to_string(position));
  for (auto [global, address] : variables)
    all.push_back("@" + SymbolTable::getSymbolName(global.op).str());
  return all;
}

} // namespace assay
