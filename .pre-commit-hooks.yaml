- id: cuda-tidy
  name: cuda-tidy
  description: Finds lost CUDA errors. Needs cuda-tidy on the PATH.
  entry: cuda-tidy --within-project
  language: system
  files: (\.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx|inl)|(^|/)\.cuda-tidy)$
  # A change can cause or cure a finding in another file, so the hook checks the
  # whole project. The cache spares it the files that have not changed.
  pass_filenames: false
  # With pass_filenames on, two runs must not fix one header at once.
  require_serial: true
