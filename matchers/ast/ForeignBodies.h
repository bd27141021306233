// Which functions in other people's headers are read. A framework has tens of
// thousands, and nearly none can bear on an error. One that is not read counts
// as a function that another file defines, so a parser may skip its body.

#ifndef CUDA_TIDY_MATCHERS_AST_FOREIGNBODIES_H
#define CUDA_TIDY_MATCHERS_AST_FOREIGNBODIES_H

#include "matchers/ast/Ownership.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class Decl;
class FunctionDecl;
class TemplateArgument;
} // namespace clang

namespace cudatidy {

class ForeignBodies {
public:
  ForeignBodies(const clang::SourceManager &Sources, Ownership &Owners)
      : Sources(Sources), Owners(Owners) {}

  /// Whether it is a third party's, and the analysis does not read it. That
  /// does not depend on whether it has been parsed or instantiated.
  bool isUnread(const clang::FunctionDecl &Function);

private:
  bool namesCuda(clang::FileID File);
  bool isCudaName(llvm::StringRef Name);
  bool involvesProject(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  bool involvesProject(const clang::Decl *D);

  const clang::SourceManager &Sources;
  Ownership &Owners;
  llvm::DenseMap<clang::FileID, bool> Files;
  llvm::StringMap<bool> Names;
  llvm::DenseMap<const clang::Decl *, bool> Declarations;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_FOREIGNBODIES_H
