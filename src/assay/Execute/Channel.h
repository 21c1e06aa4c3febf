// Passing bytes to and from other processes.

#ifndef ASSAY_EXECUTE_CHANNEL_H
#define ASSAY_EXECUTE_CHANNEL_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay {

/// Sends and receives whole messages on a socket. Both fail once it is closed.
bool sendMessage(int socket, llvm::StringRef message);
bool receiveMessage(int socket, std::string &message);

/// A file in memory, and everything in one.
int makeMemoryFile(llvm::StringRef contents = "");
std::string readMemoryFile(int file);

} // namespace assay

#endif // ASSAY_EXECUTE_CHANNEL_H
