#include "assay/Execute/Peers.h"

#include "assay/Execute/Channel.h"

#include <csignal>

using namespace mlir;

namespace assay {

/// A process has at most one parent that watches it.
static Stage *watchedStage = nullptr;

WatchedPeers::WatchedPeers(Stage &stage) { watchedStage = &stage; }
WatchedPeers::~WatchedPeers() { watchedStage = nullptr; }

bool arePeersWatched() { return watchedStage; }

static bool arePeersSkipped = false;

SkippedPeers::SkippedPeers() { arePeersSkipped = true; }
SkippedPeers::~SkippedPeers() { arePeersSkipped = false; }

std::string runPeers(MLIRContext &context, PeerWork work) {
  if (arePeersSkipped)
    return "";
  if (watchedStage) {
    Stage outer = *watchedStage;
    std::string found = work(watchedStage);
    watchedStage->enter(outer.kind, outer.pass, outer.seconds);
    return found;
  }
  if (context.isMultithreadingEnabled())
    return work(nullptr);
  constexpr uint64_t addressSpace = uint64_t(8) << 30;
  Child child(addressSpace, [&](int socket, Stage &stage) {
    // libFuzzer would take the crash for its own, and write an artifact.
    std::signal(SIGSEGV, SIG_DFL);
    sendMessage(socket, work(&stage));
  });
  std::string found;
  if (receiveMessage(child.socket(), found) || child.doing() == Stage::InPeer)
    return found;
  return child.postMortem().reason;
}

} // namespace assay
