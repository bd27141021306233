// Which device is current at each call of a function.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_CURRENTDEVICE_H
#define CUDA_TIDY_MATCHERS_RESOURCES_CURRENTDEVICE_H

#include "matchers/resources/Locals.h"

namespace cudatidy {

/// Has a step for each call, by its expression. Where the device is known, it
/// is the value's Number, and the Origin is the call that selected it.
Trace traceCurrentDevice(ParsedUnit &U, const Body &Source, Locals &Values);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_CURRENTDEVICE_H
