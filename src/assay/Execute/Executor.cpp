#include "assay/Execute/Executor.h"

#include "assay/Execute/Child.h"
#include "assay/Execute/Wire.h"
#include "assay/Execute/Worker.h"

#include <poll.h>

using namespace mlir;

namespace assay {

Executor::Executor(const Environment &environment)
    : environment(environment), context(environment.makeContext()) {}

Executor::~Executor() = default;

void Executor::send() {
  // A context never forgets a type, and a pass may leak. A fresh fork costs a
  // few milliseconds and keeps memory flat.
  constexpr uint64_t jobsPerChild = 2000;
  if (!child || jobsOfChild >= jobsPerChild) {
    child.reset();
    child = std::make_unique<Child>(
        environment.childBytes, [&](int socket, Stage &stage) {
          serve(socket, stage, environment, *context);
        });
    jobsOfChild = 0;
  }
  WireWriter wire;
  for (Job &job : pending)
    transfer(wire, job);
  jobsOfChild += pending.size();
  // If this fails the child has died, which `receive` will find.
  sendMessage(child->socket(), wire.bytes);
}

void Executor::submit(std::vector<Job> jobs) {
  pending.assign(std::make_move_iterator(jobs.begin()),
                 std::make_move_iterator(jobs.end()));
  send();
}

Executor *Executor::waitForAny(ArrayRef<Executor *> executors, double seconds) {
  SmallVector<pollfd> sockets;
  for (Executor *executor : executors)
    sockets.push_back(
        {executor->isBusy() ? executor->child->socket() : -1, POLLIN, 0});
  poll(sockets.data(), sockets.size(), static_cast<int>(seconds * 1000));
  for (auto [executor, socket] : llvm::zip(executors, sockets))
    if (socket.revents || (executor->isBusy() && executor->child->isOverdue()))
      return executor;
  return nullptr;
}

Result Executor::receive() {
  while (!waitForAny(this, 0.5))
    ;
  Result result;
  std::string message;
  pollfd socket{child->socket(), POLLIN, 0};
  if (poll(&socket, 1, 0) > 0 && receiveMessage(child->socket(), message)) {
    WireReader wire{message};
    transfer(wire, result);
    pending.pop_front();
    return result;
  }

  result.outcome = child->postMortem();
  child.reset();
  // An earlier pass may have damaged the heap, and yet have run to its end.
  if (!result.outcome.isFinding() && jobsOfChild > pending.size()) {
    send();
    return receive();
  }
  if (result.outcome.verdict == Verdict::Unreadable)
    result.outcome.reason =
        pending.front().source.file + ": error: " + result.outcome.reason;
  pending.pop_front();
  if (isBusy())
    send();
  return result;
}

Result Executor::run(Job job) {
  std::vector<Job> jobs;
  jobs.push_back(std::move(job));
  submit(std::move(jobs));
  return receive();
}

Pool::Pool(const Environment &environment, unsigned size)
    : environment(environment), size(std::max(size, 1U)) {}

void Pool::run(function_ref<std::optional<Job>()> next, unsigned batchSize,
               function_ref<bool(Job &, Result &)> done,
               function_ref<bool()> idle) {
  struct Entry {
    Job job;
    std::optional<Result> result;
  };
  // Entries in the order of `next`, and those that each executor is at.
  std::deque<Entry> window;
  std::deque<Executor> owned;
  DenseMap<Executor *, std::deque<Entry *>> assigned;
  SmallVector<Executor *> executors;
  constexpr size_t widestWindow = 1 << 14;
  for (bool hasMore = true; hasMore || !window.empty();) {
    if (hasMore && owned.size() < size)
      executors.push_back(&owned.emplace_back(environment));
    for (Executor *executor : executors) {
      std::vector<Job> batch;
      while (hasMore && !executor->isBusy() && batch.size() < batchSize &&
             window.size() < widestWindow) {
        std::optional<Job> job = next();
        hasMore = job.has_value();
        if (job) {
          batch.push_back(*job);
          assigned[executor].push_back(
              &window.emplace_back(Entry{std::move(*job)}));
        }
      }
      if (!batch.empty())
        executor->submit(std::move(batch));
    }
    if (window.empty() || (hasMore && owned.size() < size))
      continue;
    if (Executor *ready = Executor::waitForAny(executors, 0.25)) {
      assigned[ready].front()->result = ready->receive();
      assigned[ready].pop_front();
    } else if (idle && !idle()) {
      return;
    }
    for (; !window.empty() && window.front().result; window.pop_front())
      if (!done(window.front().job, *window.front().result))
        return;
  }
}

} // namespace assay
