// Telling the user what a long command is doing.

#ifndef ASSAY_SUPPORT_ACTIVITY_H
#define ASSAY_SUPPORT_ACTIVITY_H

#include "llvm/ADT/Twine.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace assay {

/// While one lives, and once it is two seconds old, standard error is told what
/// this process or a fork of it last announced. There is one at a time.
class ActivityReporter {
public:
  ActivityReporter();
  ActivityReporter(const ActivityReporter &) = delete;
  ~ActivityReporter();

private:
  void report();

  std::mutex mutex;
  std::condition_variable wakeUp;
  bool isDone = false;
  std::thread thread;
};

/// Says what starts now. Does nothing if there is no reporter.
void announce(const llvm::Twine &activity);

/// Writes a line to the user's standard error, even from a worker, whose own is
/// captured. Does nothing if there is no reporter.
void tellUser(const llvm::Twine &line);

} // namespace assay

#endif // ASSAY_SUPPORT_ACTIVITY_H
