#ifndef ASSAY_DRIVER_COMMANDS_H
#define ASSAY_DRIVER_COMMANDS_H

#include "assay/Driver/Invocation.h"

namespace assay {

extern const Command runCommand, opsCommand, checkCommand, genCommand,
    fuzzCommand, mergeCommand, reduceCommand, replayCommand, keepCommand,
    exportCommand, benchCommand, recordCommand, gateCommand, ratiosCommand,
    growthCommand, lntCommand, reportCommand;

} // namespace assay

#endif // ASSAY_DRIVER_COMMANDS_H
