#include "assay/Execute/SandboxPool.h"

#include "assay/Execute/Sandbox.h"
#include "llvm/ADT/ScopeExit.h"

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

/// The requests of one `run` that are not yet done, and who works on them.
class SandboxPool::Stream {
public:
  Stream(function_ref<std::optional<Request>()> next, unsigned batchSize,
         size_t widestWindow)
      : next(next), batchSize(batchSize), widestWindow(widestWindow) {}

  /// Gives `station` a batch, if it is idle.
  void refill(Station &station);
  /// Waits up to `seconds` for one result, and says whether it came.
  bool collect(double seconds);

  /// In the order of `next`.
  std::deque<Ticket> window;
  std::deque<Station> stations;
  bool hasMore = true;

private:
  function_ref<std::optional<Request>()> next;
  unsigned batchSize;
  size_t widestWindow;
};

void SandboxPool::Stream::refill(Station &station) {
  std::vector<Request> batch;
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
}

bool SandboxPool::Stream::collect(double seconds) {
  SmallVector<Sandbox *> sandboxes;
  for (Station &station : stations)
    sandboxes.push_back(&station.sandbox);
  Sandbox *ready = Sandbox::waitForAny(sandboxes, seconds);
  for (Station &station : stations)
    if (&station.sandbox == ready) {
      station.tickets.front()->result = ready->receive();
      station.tickets.pop_front();
    }
  return ready;
}

SandboxPool::SandboxPool(const Environment &environment, unsigned size,
                         size_t window)
    : environment(environment), size(std::max(size, 1U)), widestWindow(window) {
}

SandboxPool::~SandboxPool() = default;

void SandboxPool::keepBusy() {
  if (!stream)
    return;
  while (stream->collect(0))
    continue;
  for (Station &station : llvm::drop_begin(stream->stations))
    stream->refill(station);
}

void SandboxPool::run(function_ref<std::optional<Request>()> next,
                      unsigned batchSize,
                      function_ref<bool(Request &, Answer &)> done,
                      function_ref<bool()> idle) {
  stream = std::make_unique<Stream>(next, batchSize, widestWindow);
  llvm::scope_exit stop([&] { stream.reset(); });
  std::deque<Ticket> &window = stream->window;
  auto isGrowing = [&] {
    return stream->hasMore && stream->stations.size() < size;
  };
  while (stream->hasMore || !window.empty()) {
    if (isGrowing())
      stream->stations.emplace_back(environment);
    for (Station &station : stream->stations)
      stream->refill(station);
    if (window.empty() || isGrowing())
      continue;
    if (!stream->collect(0.25) && idle && !idle())
      return;
    for (; !window.empty() && window.front().result; window.pop_front())
      if (!done(window.front().request, *window.front().result))
        return;
  }
}

} // namespace assay
