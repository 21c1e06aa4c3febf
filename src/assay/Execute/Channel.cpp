#include "assay/Execute/Channel.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace llvm;

namespace assay {

bool sendMessage(int socket, StringRef message) {
  uint64_t size = message.size();
  std::string framed(reinterpret_cast<char *>(&size), sizeof size);
  framed += message;
  for (StringRef rest = framed; !rest.empty();) {
    ssize_t sent = sys::RetryAfterSignal(-1, send, socket, rest.data(),
                                         rest.size(), MSG_NOSIGNAL);
    if (sent <= 0)
      return false;
    rest = rest.drop_front(sent);
  }
  return true;
}

static bool receiveAll(int socket, char *into, size_t size) {
  while (size > 0) {
    ssize_t got = sys::RetryAfterSignal(-1, read, socket, into, size);
    if (got <= 0)
      return false;
    into += got;
    size -= got;
  }
  return true;
}

bool receiveMessage(int socket, std::string &message) {
  uint64_t size = 0;
  if (!receiveAll(socket, reinterpret_cast<char *>(&size), sizeof size) ||
      size >> 36)
    return false;
  message.resize(size);
  return receiveAll(socket, message.data(), size);
}

int makeMemoryFile(StringRef contents) {
  int file = memfd_create("assay", MFD_CLOEXEC);
  raw_fd_ostream stream(file, /*shouldClose=*/false);
  stream << contents;
  stream.seek(0);
  return file;
}

std::string readMemoryFile(int file) {
  std::string contents(std::max<off_t>(lseek(file, 0, SEEK_END), 0), '\0');
  lseek(file, 0, SEEK_SET);
  receiveAll(file, contents.data(), contents.size());
  return contents;
}

} // namespace assay
