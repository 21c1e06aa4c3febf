#include "assay/Execute/SandboxPool.h"

#include "assay/Execute/Sandbox.h"

using namespace mlir;

namespace assay {

namespace {
struct Ticket {
  Request request;
  std::optional<Answer> result = {};
};

/// A sandbox, and the tickets that it is at.
struct Station {
  explicit Station(const Environment &environment) : sandbox(environment) {}

  Sandbox sandbox;
  std::deque<Ticket *> tickets;
};
} // namespace

SandboxPool::SandboxPool(const Environment &environment, unsigned size,
                         size_t window)
    : environment(environment), size(std::max(size, 1U)), widestWindow(window) {
}

/// Gives `station` a batch, if it is idle. Says whether `next` may have more.
static bool refill(Station &station, std::deque<Ticket> &window,
                   function_ref<std::optional<Request>()> next,
                   unsigned batchSize, size_t widestWindow) {
  std::vector<Request> batch;
  bool hasMore = true;
  while (hasMore && !station.sandbox.isBusy() && batch.size() < batchSize &&
         window.size() < widestWindow) {
    std::optional<Request> request = next();
    hasMore = request.has_value();
    if (request) {
      batch.push_back(*request);
      station.tickets.push_back(
          &window.emplace_back(Ticket{std::move(*request)}));
    }
  }
  if (!batch.empty())
    station.sandbox.submit(std::move(batch));
  return hasMore;
}

/// Waits a little for one result, and says whether it came.
static bool collect(std::deque<Station> &stations) {
  SmallVector<Sandbox *> sandboxes;
  for (Station &station : stations)
    sandboxes.push_back(&station.sandbox);
  Sandbox *ready = Sandbox::waitForAny(sandboxes, 0.25);
  for (Station &station : stations)
    if (&station.sandbox == ready) {
      station.tickets.front()->result = ready->receive();
      station.tickets.pop_front();
    }
  return ready;
}

void SandboxPool::run(function_ref<std::optional<Request>()> next,
                      unsigned batchSize,
                      function_ref<bool(Request &, Answer &)> done,
                      function_ref<bool()> idle) {
  // In the order of `next`.
  std::deque<Ticket> window;
  std::deque<Station> stations;
  for (bool hasMore = true; hasMore || !window.empty();) {
    if (hasMore && stations.size() < size)
      stations.emplace_back(environment);
    for (Station &station : stations)
      hasMore =
          hasMore && refill(station, window, next, batchSize, widestWindow);
    if (window.empty() || (hasMore && stations.size() < size))
      continue;
    if (!collect(stations) && idle && !idle())
      return;
    for (; !window.empty() && window.front().result; window.pop_front())
      if (!done(window.front().request, *window.front().result))
        return;
  }
}

} // namespace assay
