// Whether device code can matter. Most of it computes and nothing else: it has
// no status and no launch, and so no finding.

#ifndef CUDA_TIDY_TOOL_PARSE_DEVICECODE_H
#define CUDA_TIDY_TOOL_PARSE_DEVICECODE_H

#include "clang/AST/Type.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

class StatusTypes;
class Ownership;

/// Whether the user marked it `__global__` or `__device__`.
bool isMarkedForDevice(const clang::FunctionDecl &Function);
/// Whether it is, and the host cannot run it too.
bool isDeviceOnly(const clang::FunctionDecl &Function);

/// The types and launches that some device code holds. Which types are statuses
/// is settled last, when the libraries' headers have been read.
class DeviceCode {
public:
  explicit DeviceCode(Ownership &Owners) : Owners(Owners) {}

  /// Adds the functions in D, at any depth, that the device can run. Templates
  /// count as written, not as instantiated.
  void addWithin(clang::Decl &D);
  /// Adds a function, whoever runs it.
  void addFunction(const clang::FunctionDecl &Function);
  /// Adds the types that an instantiation of a template was given.
  void addTemplateArguments(const clang::FunctionDecl &Function);

  bool hasStatusOrLaunch(StatusTypes &Statuses) const;

private:
  class Collector;
  void addType(clang::QualType Type);
  void addArguments(llvm::ArrayRef<clang::TemplateArgument> Arguments);

  Ownership &Owners;
  llvm::DenseSet<const clang::Type *> Types;
  bool HasLaunch = false;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_DEVICECODE_H
