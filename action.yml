name: cuda-tidy
description: Finds lost CUDA errors, and annotates the lines that lose them.
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: Files and folders, one on each line. By default, the whole project.
    default: ''
  compile-commands:
    description: The folder of compile_commands.json. By default it is searched for.
    default: ''
  flags:
    description: Compiler flags, one on each line.
    default: ''
  checks:
    description: Globs of checks, on top of .cuda-tidy.
    default: ''
  baseline:
    description: A baseline file, whose findings do not fail the job.
    default: ''
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ''
  working-directory:
    description: The folder that the other paths start from.
    default: .

# Inputs reach the scripts only through the environment, so they stay text.
runs:
  using: composite
  steps:
    - id: identify
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/packaging/action" identify'

    - if: steps.identify.outputs.micromamba == 'true'
      uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: ${{ runner.temp }}/cuda-tidy-tools/micromamba
        init-shell: none
        generate-run-shell: false

    - id: program
      if: steps.identify.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.identify.outputs.program }}
        key: ${{ steps.identify.outputs.key }}

    - if: steps.identify.outputs.key != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action" install'

    - if: steps.identify.outputs.key != '' && steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.identify.outputs.program }}
        key: ${{ steps.identify.outputs.key }}

    - id: results
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/cuda-tidy-results
        key: cuda-tidy-results-${{ github.job }}-${{ github.sha }}
        restore-keys: cuda-tidy-results-${{ github.job }}-

    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CUDA_TIDY_CACHE_DIR: ${{ runner.temp }}/cuda-tidy-results
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_COMPILE_COMMANDS: ${{ inputs.compile-commands }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_CHECKS: ${{ inputs.checks }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: '"$GITHUB_ACTION_PATH/packaging/action" check'

    # Findings fail the step above, and the next run needs the cache all the same.
    - if: ${{ !cancelled() && steps.results.outputs.cache-primary-key != '' && steps.results.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/cuda-tidy-results
        key: ${{ steps.results.outputs.cache-primary-key }}
