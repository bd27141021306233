// See OwnMacroPrefix.

#ifndef CUDA_TIDY_TOOL_PARSE_OWNMACROS_H
#define CUDA_TIDY_TOOL_PARSE_OWNMACROS_H

#include "clang/Lex/PPCallbacks.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace cudatidy {

class OwnMacros : public clang::PPCallbacks {
public:
  /// Unless ShowsIdentity, only __CUDA_ARCH__ is defined in this way.
  OwnMacros(clang::Preprocessor &PP, bool ShowsIdentity);

  /// Whether the project's code has asked which compiler this is.
  bool isIdentityUsed() const;

private:
  void FileChanged(clang::SourceLocation Loc, FileChangeReason,
                   clang::SrcMgr::CharacteristicKind Kind,
                   clang::FileID) override;
  void define(clang::IdentifierInfo *Name, clang::MacroInfo *Value,
              clang::SourceLocation Loc);

  struct Macro {
    clang::IdentifierInfo *Name;
    clang::IdentifierInfo *Own;
    /// What system headers see, while the project's files are being read.
    clang::MacroInfo *Hidden = nullptr;
  };

  clang::Preprocessor &PP;
  std::vector<Macro> Macros;
  bool IsInProject = false;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_OWNMACROS_H
