#include "tool/explain/Advice.h"
#include "llvm/Support/YAMLTraits.h"

using namespace cudatidy;

LLVM_YAML_IS_SEQUENCE_VECTOR(StatusFamily)
LLVM_YAML_IS_SEQUENCE_VECTOR(StatusAdvice)

namespace llvm::yaml {

template <> struct ScalarEnumerationTraits<Poisoning> {
  static void enumeration(IO &Io, Poisoning &Value) {
    Io.enumCase(Value, "never", Poisoning::Never);
    Io.enumCase(Value, "sometimes", Poisoning::Sometimes);
    Io.enumCase(Value, "always", Poisoning::Always);
  }
};

template <> struct MappingTraits<StatusFamily> {
  static void mapping(IO &Io, StatusFamily &Family) {
    Io.mapRequired("Id", Family.Id);
    Io.mapRequired("Header", Family.Header);
    Io.mapRequired("Prefixes", Family.Prefixes);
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
    Io.mapRequired("Libraries", All.Libraries);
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

const StatusFamily *Advice::library(llvm::StringRef Id) const {
  for (const StatusFamily &Family : Libraries)
    if (Id.equals_insensitive(Family.Id))
      return &Family;
  return nullptr;
}

const StatusFamily *Advice::libraryOf(llvm::StringRef Status) const {
  for (const StatusFamily &Family : Libraries)
    for (const std::string &Prefix : Family.Prefixes)
      if (Status.starts_with_insensitive(Prefix))
        return &Family;
  return nullptr;
}

const StatusAdvice *Advice::on(llvm::StringRef Status) const {
  for (const StatusAdvice &Entry : Statuses)
    for (const std::string &Name : Entry.Names)
      if (Status.equals_insensitive(Name))
        return &Entry;
  return nullptr;
}

} // namespace cudatidy
