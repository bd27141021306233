// Spares Clang the function bodies that cannot change a result.

#ifndef CUDA_TIDY_TOOL_PARSE_BODYSKIPPER_H
#define CUDA_TIDY_TOOL_PARSE_BODYSKIPPER_H

#include "matchers/ast/ForeignBodies.h"
#include "tool/parse/DeviceCode.h"
#include "clang/Sema/SemaConsumer.h"

namespace cudatidy {

/// Whether Clang can do without Function's body wherever Function is used.
bool isBodyDispensable(const clang::FunctionDecl &Function);

/// Skips the bodies that the analysis never reads. Kernel templates are parsed,
/// but their instantiation is put off until it is known to matter.
class BodySkipper : public clang::SemaConsumer {
public:
  BodySkipper(Ownership &Owners, ForeignBodies &Foreign)
      : Owners(Owners), Foreign(Foreign), Device(Owners) {}

  /// From now on, puts nothing off.
  void disable() { IsEager = true; }
  /// Does the work that the declarations so far have left, so that the units
  /// that share them do not each repeat it.
  void catchUp();
  /// At the end of the unit: makes up for what was put off, if any device code
  /// has a status or a launch.
  void finish(clang::Sema &Semantics, StatusTypes &Statuses);

  /// After finish(): instantiates Function if that is still put off.
  void instantiate(clang::Sema &Semantics, const clang::FunctionDecl &Function);

  /// Before a preamble is written. Returns what resume() needs.
  bool suspend(clang::Sema &Semantics, StatusTypes &Statuses);
  /// After one is loaded.
  void resume(clang::Sema &Semantics, bool HasStatusOrLaunch);

  bool shouldSkipFunctionBody(clang::Decl *D) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *) override;

private:
  Ownership &Owners;
  ForeignBodies &Foreign;
  DeviceCode Device;
  std::vector<clang::Decl *> Unsearched;
  std::vector<clang::FunctionDecl *> PutOff;
  bool IsEager = false;
  /// Whether the device code of a loaded preamble has a status or a launch.
  bool PreambleMatters = false;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_BODYSKIPPER_H
