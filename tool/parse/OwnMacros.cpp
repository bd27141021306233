#include "tool/parse/OwnMacros.h"
#include "tool/nvcc/Dialect.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudatidy {

OwnMacros::OwnMacros(Preprocessor &PP, bool ShowsIdentity) : PP(PP) {
  for (const auto &[Definition, IsUndefined] :
       PP.getPreprocessorOpts().Macros) {
    const StringRef Own = StringRef(Definition).split('=').first;
    if (StringRef Name = Own; Name.consume_front(OwnMacroPrefix) &&
                              (ShowsIdentity || Name == DeviceMacro))
      Macros.push_back({PP.getIdentifierInfo(Name), PP.getIdentifierInfo(Own)});
  }
}

bool OwnMacros::isIdentityUsed() const {
  return llvm::any_of(Macros, [&](const Macro &Each) {
    const MacroInfo *Value = PP.getMacroInfo(Each.Own);
    return Value && Value->isUsed() && Each.Name->getName() != DeviceMacro;
  });
}

void OwnMacros::define(IdentifierInfo *Name, MacroInfo *Value,
                       SourceLocation Loc) {
  if (Value)
    PP.appendDefMacroDirective(Name, Value, Loc);
  else if (Name->hasMacroDefinition())
    PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                      UndefMacroDirective(Loc));
}

void OwnMacros::FileChanged(SourceLocation Loc, FileChangeReason,
                            SrcMgr::CharacteristicKind Kind, FileID) {
  const SourceManager &Sources = PP.getSourceManager();
  const bool IsOwn = Kind == SrcMgr::C_User &&
                     Sources.getFileEntryForID(Sources.getFileID(Loc));
  if (std::exchange(IsInProject, IsOwn) == IsOwn)
    return;
  for (Macro &Each : Macros) {
    if (IsOwn)
      Each.Hidden = PP.getMacroInfo(Each.Name);
    define(Each.Name, IsOwn ? PP.getMacroInfo(Each.Own) : Each.Hidden, Loc);
  }
}

} // namespace cudatidy
