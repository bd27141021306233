#include "matchers/summary/StandIns.h"
#include "matchers/ast/Rules.h"
#include "clang/AST/Decl.h"

namespace cudatidy {

static FlowGraph throwerGraph(Symbol Name) {
  FlowGraph Graph = {.Name = Name};
  Graph.Parameters = {Graph.addSlot()};
  const Term Failed = Term::value(Graph.Parameters.front()).truth();
  Graph.Nodes = {{.Next = {1, 3}},
                 {.Kind = Op::Assume, .Value = Failed.negated(), .Next = {2}},
                 {.Kind = Op::Return,
                  .Value = Term::constant(0),
                  .Form = Detail::EndOfBody},
                 {.Kind = Op::Assume, .Value = Failed, .Next = {4}},
                 {.Kind = Op::Api,
                  .Traits = Trait::ReadsLastError | Trait::ResetsLastError,
                  .Form = Detail::CastToVoid,
                  .Next = {5}},
                 {.Kind = Op::Throw}};
  return Graph;
}

static FlowGraph lastErrorGraph(Symbol Name) {
  FlowGraph Graph = {.Name = Name};
  Graph.Parameters = {Graph.addSlot({.Success = 0})};
  const Term Given = Term::value(Graph.Parameters.front());
  const Slot Last = Graph.addSlot({.Success = 0});
  Graph.Nodes = {
      {.Next = {1}},
      {.Kind = Op::Api,
       .Traits = Trait::ReadsLastError | Trait::ResetsLastError,
       .Target = Last,
       .Name = Name,
       .Next = {2}},
      {.Next = {3, 5}},
      {.Kind = Op::Assume, .Value = Given.truth(), .Next = {4}},
      {.Kind = Op::Return, .Value = Given},
      {.Kind = Op::Assume, .Value = Given.truth().negated(), .Next = {6}},
      {.Kind = Op::Return, .Value = Term::value(Last)}};
  return Graph;
}

std::optional<FlowGraph> standInFor(const clang::FunctionDecl &Function,
                                    Symbol Name) {
  const Trait Traits = traitsOf(Name.str());
  // A project may have its own function of that name, in C++.
  if (hasAny(Traits, Trait::RaisesError) && Function.isExternC())
    return FlowGraph{.Name = Name,
                     .Nodes = {{.Next = {1}}, {.Kind = Op::Throw}}};
  if (Function.getNumParams() == 0 ||
      !Function.getParamDecl(0)->getType()->isIntegralOrEnumerationType())
    return std::nullopt;
  if (hasAny(Traits, Trait::ThrowsOnFailure))
    return throwerGraph(Name);
  if (hasAny(Traits, Trait::HandsOnLastError))
    return lastErrorGraph(Name);
  return std::nullopt;
}

} // namespace cudatidy
