#include "fixits/CheckHeader.h"
#include "matchers/source/Ownership.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {

llvm::StringRef checkHeaderText() {
  static constexpr char Text[] = {
#include "fixits/cuda_check.inc"
  };
  return {Text, sizeof Text};
}

bool isCheckHeader(llvm::StringRef Text) {
  return Text.contains(CheckHeaderMark);
}

const std::vector<std::string> &shortNames() {
  // Each is defined as itself with the prefix.
  static const std::vector<std::string> Names = [] {
    std::vector<std::string> Found;
    for (llvm::StringRef Line : llvm::split(checkHeaderText(), '\n'))
      if (const auto [Name, Meaning] =
              Line.substr(std::strlen("#define ")).split(' ');
          Line.starts_with("#define ") && Meaning == ("CUDATIDY_" + Name).str())
        Found.push_back(Name.str());
    return Found;
  }();
  return Names;
}

} // namespace cudatidy
