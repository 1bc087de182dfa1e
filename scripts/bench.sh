# shellcheck shell=bash
# What the benchmarks need.

# Builds only what the suites among the arguments call for.
prepare_benchmarks() {
  local words=" $* "
  if [[ $words =~ \ (bindings|rows|cancel|features)\  ]]; then
    build release --target c_api_benchmark
    prepare_java_benchmark
    build_csharp_tests
  fi
  if [[ $words =~ \ (gui|features)\  ]]; then
    configure_gui
    install_packages xvfb xauth
    build release --target gui_benchmark
  fi
  if [[ $words =~ \ (spark|features)\  ]]; then build_spark process-test-classes; fi
  if [[ $words =~ \ (r|features)\  ]]; then install_r_package; fi
  if [[ $words =~ \ (path|cv)\  ]]; then install_r; fi
  if [[ $words =~ \ (kernel|growth|huge)\  ]]; then
    build release --target generate_rows kernel_benchmark
  fi
  prepare_python_tests
  install_python_packages requirements-bench.txt
}
