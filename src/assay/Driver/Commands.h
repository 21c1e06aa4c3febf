#ifndef ASSAY_DRIVER_COMMANDS_H
#define ASSAY_DRIVER_COMMANDS_H

#include "assay/Driver/Invocation.h"

namespace assay {

#define ASSAY_COMMAND(name) extern const Command name##Command;
#include "assay/Driver/Commands.def"

} // namespace assay

#endif // ASSAY_DRIVER_COMMANDS_H
