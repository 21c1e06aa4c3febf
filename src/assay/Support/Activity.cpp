#include "assay/Support/Activity.h"

#include "assay/Support/Clock.h"
#include "llvm/ADT/STLExtras.h"

#include <array>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace assay {

using Text = std::array<char, 200>;

/// In memory that forks share. A torn read only garbles a line.
static Text *current = nullptr;
static int userErrors = -1;

ActivityReporter::ActivityReporter() {
  void *shared = mmap(nullptr, sizeof(Text), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    return;
  current = static_cast<Text *>(shared);
  userErrors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  thread = std::thread([this] { report(); });
}

ActivityReporter::~ActivityReporter() {
  if (!current)
    return;
  {
    std::scoped_lock lock(mutex);
    isDone = true;
  }
  wakeUp.notify_one();
  thread.join();
  munmap(std::exchange(current, nullptr), sizeof(Text));
  close(std::exchange(userErrors, -1));
}

void ActivityReporter::report() {
  constexpr std::chrono::seconds interval(2);
  constexpr double longestSilence = 15;
  double start = steadySeconds(), shownAt = start;
  Text shown{};
  std::unique_lock lock(mutex);
  while (!wakeUp.wait_for(lock, interval, [&] { return isDone; })) {
    Text activity = *current;
    double now = steadySeconds();
    if (activity == shown && now - shownAt < longestSilence)
      continue;
    std::tie(shown, shownAt) = std::pair(activity, now);
    dprintf(userErrors, "[%.0f s] %s\n", now - start, activity.data());
  }
}

void announce(const llvm::Twine &activity) {
  if (!current)
    return;
  Text text{};
  llvm::copy(activity.str().substr(0, text.size() - 1), text.begin());
  *current = text;
}

void tellUser(const llvm::Twine &line) {
  if (current)
    dprintf(userErrors, "%s\n", line.str().c_str());
}

} // namespace assay
