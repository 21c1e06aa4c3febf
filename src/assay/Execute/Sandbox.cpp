#include "assay/Execute/Sandbox.h"

#include "assay/Execute/Channel.h"
#include "assay/Execute/Script.h"
#include "assay/Execute/Wire.h"
#include "assay/Execute/Worker.h"

#include <poll.h>

using namespace mlir;

namespace assay {

Sandbox::Sandbox(const Environment &environment,
                 std::function<bool()> isInterrupted)
    : environment(environment), isInterrupted(std::move(isInterrupted)),
      context(environment.makeContext()) {}

Sandbox::Sandbox(const Environment &environment, const Sandbox &other)
    : environment(environment), isInterrupted(other.isInterrupted),
      context(other.context) {}

Sandbox::~Sandbox() = default;

/// Empty unless the request checks one that it gives itself.
static std::string pipelineOf(const Request &request) {
  const auto *check = std::get_if<CheckTask>(&request.task);
  const auto *subject =
      check ? std::get_if<PipelineSubject>(&check->subject) : nullptr;
  return subject ? subject->pipeline : "";
}

void Sandbox::send(bool isolatesFirst) {
  // A context never forgets a type, and a pass may leak. A fresh fork costs a
  // few milliseconds and keeps memory flat.
  constexpr uint64_t requestsPerChild = 2000;
  bool needsFresh = needsWorkerPerCase || pending.front().wantsFreshWorker;
  if (!child || sent >= (needsFresh ? 1 : requestsPerChild)) {
    child.reset();
    if (StringRef(pipelineOf(pending.front())).contains(scriptPass))
      loadScriptDialect(*context);
    child = std::make_unique<Child>(
        environment.childBytes, [&](int socket, Stage &stage) {
          serve(socket, stage, environment, *context);
        });
    sent = answered = 0;
  }
  Batch batch{
      {pending.begin(), needsFresh ? pending.begin() + 1 : pending.end()},
      isolatesFirst};
  WireWriter wire;
  wire(batch);
  sent += batch.requests.size();
  // If this fails the child has died, which `receive` will find.
  sendMessage(child->socket(), wire.bytes);
}

void Sandbox::submit(std::vector<Request> requests) {
  pending.assign(std::make_move_iterator(requests.begin()),
                 std::make_move_iterator(requests.end()));
  if (isBusy())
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

/// Nothing if the child has died or is overdue.
std::optional<Answer> Sandbox::read() {
  while (!waitForAny(this, 0.1))
    if (isInterrupted && isInterrupted()) {
      child.reset();
      return Answer{{Outcome::inconclusive("interrupted")}};
    }
  std::string message;
  pollfd socket{child->socket(), POLLIN, 0};
  if (poll(&socket, 1, 0) <= 0 || !receiveMessage(child->socket(), message))
    return std::nullopt;
  ++answered;
  Answer result;
  WireReader{message}(result);
  return result;
}

/// A pass that damages memory may have damaged its own name.
static void mendPassName(std::string &name, const Request &request) {
  if (name.empty())
    return;
  std::vector<std::string> passes = passNamesOf(pipelineOf(request));
  if (!passes.empty() && !llvm::is_contained(passes, name))
    name = passes.size() == 1 ? passes[0] : "";
}

Answer Sandbox::settle(Answer result) {
  mendPassName(result.outcome.pass, pending.front());
  pending.pop_front();
  if (isBusy() && (!child || answered == sent))
    send();
  return result;
}

Answer Sandbox::explainDeath() {
  bool wasInPeer = child->doing() == Stage::InPeer;
  Answer result{{child->postMortem()}};
  child.reset();
  // An earlier pass may have damaged the heap, and yet have run to its end.
  bool mayBeInherited = !result.outcome.isFinding() && answered > 0;
  if (wasInPeer || mayBeInherited) {
    send(/*isolatesFirst=*/wasInPeer);
    return receive();
  }
  if (result.outcome.verdict == Verdict::Unreadable)
    result.outcome.reason =
        fileOf(pending.front().source) + ": error: " + result.outcome.reason;
  return settle(std::move(result));
}

/// A pass may leave state in its context or its process, such as a library that
/// it has loaded, and then refuse later cases.
Answer Sandbox::retryRefusal() {
  child.reset();
  send();
  std::optional<Answer> fresh = read();
  if (!fresh)
    return explainDeath();
  needsWorkerPerCase = fresh->outcome.verdict != Verdict::Declined;
  if (needsWorkerPerCase)
    child.reset();
  return settle(std::move(*fresh));
}

Answer Sandbox::receive() {
  std::optional<Answer> result = read();
  if (!result)
    return explainDeath();
  // Ever more seldom, so that a pass that refuses much costs few forks.
  bool mayBeInherited =
      result->outcome.verdict == Verdict::Declined && answered > 1;
  if (mayBeInherited && llvm::isPowerOf2_64(++refusals))
    return retryRefusal();
  return settle(std::move(*result));
}

Answer Sandbox::run(Request request) {
  std::vector<Request> requests;
  requests.push_back(std::move(request));
  submit(std::move(requests));
  return receive();
}

} // namespace assay
