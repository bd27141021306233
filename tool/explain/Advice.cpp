#include "tool/explain/Advice.h"
#include "llvm/Support/YAMLTraits.h"

using namespace cudatidy;

LLVM_YAML_IS_SEQUENCE_VECTOR(StatusAdvice)

namespace llvm::yaml {

template <> struct ScalarEnumerationTraits<Poisoning> {
  static void enumeration(IO &Io, Poisoning &Value) {
    Io.enumCase(Value, "never", Poisoning::Never);
    Io.enumCase(Value, "sometimes", Poisoning::Sometimes);
    Io.enumCase(Value, "always", Poisoning::Always);
  }
};

template <> struct MappingTraits<StatusAdvice> {
  static void mapping(IO &Io, StatusAdvice &Entry) {
    Io.mapRequired("Names", Entry.Names);
    Io.mapRequired("Meaning", Entry.Meaning);
    Io.mapOptional("Causes", Entry.Causes);
    Io.mapRequired("Steps", Entry.Steps);
    Io.mapRequired("Poisons", Entry.Poisons);
    Io.mapOptional("Sanitizer", Entry.Sanitizer);
  }
};

template <> struct MappingTraits<Advice> {
  static void mapping(IO &Io, Advice &All) {

    Io.mapRequired("Statuses", All.Statuses);
  }
};

} // namespace llvm::yaml

namespace cudatidy {

Advice Advice::load() {
  static constexpr char Text[] = {
#include "tool/explain/advice.inc"
  };
  Advice All;
  llvm::yaml::Input Reader(llvm::StringRef(Text, sizeof Text));
  Reader >> All;
  return All;
}

const StatusAdvice *Advice::on(llvm::StringRef Status) const {
  for (const StatusAdvice &Entry : Statuses)
    for (const std::string &Name : Entry.Names)
      if (Status.equals_insensitive(Name))
        return &Entry;
  return nullptr;
}

} // namespace cudatidy
