// Pairing benchmarks with their peers.

#ifndef ASSAY_REPORT_PEERS_H
#define ASSAY_REPORT_PEERS_H

#include "assay/Report/Run.h"

namespace assay::report {

/// One of our benchmarks beside another variant of its subject and size.
struct Pairing {
  std::string name;
  std::string peerName;
  const Series *ours;
  const Series *peer;

  /// How many times as fast as the peer ours is.
  double getSpeedup() const;
};

/// By subject and size, and then with the fastest peer first.
std::vector<Pairing> pairWithPeers(const Run &run);

} // namespace assay::report

#endif // ASSAY_REPORT_PEERS_H
