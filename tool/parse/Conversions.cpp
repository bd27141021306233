#include "tool/parse/Conversions.h"
#include "clang/AST/DeclCXX.h"

using clang::CXXRecordDecl;

namespace cudatidy {

static void clearCache(CXXRecordDecl &Class);

/// Clang has no interface for this, but an explicit instantiation may name a
/// private member.
template <auto Data> struct ConversionCache {
  friend void clearCache(CXXRecordDecl &Class) {
    auto &Definition = (Class.*Data)();
    Definition.ComputedVisibleConversions = false;
    Definition.VisibleConversions = {};
  }
};
template struct ConversionCache<&CXXRecordDecl::data>;

void forgetConversions(CXXRecordDecl &Class) { clearCache(Class); }

} // namespace cudatidy
