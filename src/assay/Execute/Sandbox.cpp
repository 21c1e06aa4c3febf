#include "assay/Execute/Sandbox.h"

#include "assay/Execute/Channel.h"
#include "assay/Execute/Wire.h"
#include "assay/Execute/Worker.h"

#include <poll.h>

using namespace mlir;

namespace assay {

Sandbox::Sandbox(const Environment &environment)
    : environment(environment), context(environment.makeContext()) {}

Sandbox::~Sandbox() = default;

void Sandbox::send(bool isolatesFirst) {
  // A context never forgets a type, and a pass may leak. A fresh fork costs a
  // few milliseconds and keeps memory flat.
  constexpr uint64_t requestsPerChild = 2000;
  if (!child || requestsOfChild >= requestsPerChild) {
    child.reset();
    child = std::make_unique<Child>(
        environment.childBytes, [&](int socket, Stage &stage) {
          serve(socket, stage, environment, *context);
        });
    requestsOfChild = 0;
  }
  WireWriter wire;
  Batch batch{{pending.begin(), pending.end()}, isolatesFirst};
  wire(batch);
  requestsOfChild += pending.size();
  // If this fails the child has died, which `receive` will find.
  sendMessage(child->socket(), wire.bytes);
}

void Sandbox::submit(std::vector<Request> requests) {
  pending.assign(std::make_move_iterator(requests.begin()),
                 std::make_move_iterator(requests.end()));
  send();
}

Sandbox *Sandbox::waitForAny(ArrayRef<Sandbox *> sandboxes, double seconds) {
  SmallVector<pollfd> sockets;
  for (Sandbox *sandbox : sandboxes)
    sockets.push_back(
        {sandbox->isBusy() ? sandbox->child->socket() : -1, POLLIN, 0});
  poll(sockets.data(), sockets.size(), static_cast<int>(seconds * 1000));
  for (auto [sandbox, socket] : llvm::zip(sandboxes, sockets))
    if (socket.revents || (sandbox->isBusy() && sandbox->child->isOverdue()))
      return sandbox;
  return nullptr;
}

Result Sandbox::receive() {
  while (!waitForAny(this, 0.5))
    ;
  Result result;
  std::string message;
  pollfd socket{child->socket(), POLLIN, 0};
  if (poll(&socket, 1, 0) > 0 && receiveMessage(child->socket(), message)) {
    WireReader{message}(result);
    pending.pop_front();
    return result;
  }

  bool wasInPeer = child->doing() == Stage::InPeer;
  result.outcome = child->postMortem();
  child.reset();
  // An earlier pass may have damaged the heap, and yet have run to its end.
  bool mayBeInherited =
      !result.outcome.isFinding() && requestsOfChild > pending.size();
  if (wasInPeer || mayBeInherited) {
    send(/*isolatesFirst=*/wasInPeer);
    return receive();
  }
  if (result.outcome.verdict == Verdict::Unreadable)
    result.outcome.reason =
        fileOf(pending.front().source) + ": error: " + result.outcome.reason;
  pending.pop_front();
  if (isBusy())
    send();
  return result;
}

Result Sandbox::run(Request request) {
  std::vector<Request> requests;
  requests.push_back(std::move(request));
  submit(std::move(requests));
  return receive();
}

} // namespace assay
