#ifndef ASSAY_EXECUTE_PEERS_H
#define ASSAY_EXECUTE_PEERS_H

#include "assay/Execute/Child.h"
#include "mlir/IR/MLIRContext.h"

namespace assay {

/// Work in which an invariant runs someone else's passes. It enters
/// `Stage::InPeer` for them, and gives its findings as text.
using PeerWork = llvm::function_ref<std::string(Stage *)>;

/// Runs `work` so that a peer that crashes or hangs is no fault of the subject,
/// and does not end the run: the result is then empty. The threads of a context
/// do not survive a fork, so with those there is no such safety, and no stage.
std::string runPeers(mlir::MLIRContext &context, PeerWork work);

/// Whether peers now run without a fork; see `WatchedPeers`.
bool arePeersWatched();

/// While this lives, peers run without a fork, which would cost twice as much
/// as all the rest of a case. Whoever watches `stage` must then try a case that
/// dies in a peer again, without this.
class WatchedPeers {
public:
  explicit WatchedPeers(Stage &stage);
  WatchedPeers(const WatchedPeers &) = delete;
  ~WatchedPeers();
};

/// While this lives, peers do not run, and so find nothing. It is for a search
/// that can afford them on only some of its cases.
class SkippedPeers {
public:
  SkippedPeers();
  SkippedPeers(const SkippedPeers &) = delete;
  ~SkippedPeers();
};

} // namespace assay

#endif // ASSAY_EXECUTE_PEERS_H
