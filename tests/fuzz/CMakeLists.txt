# The tests replay corpus/ through these.
add_library(sparsel1_fuzz_targets STATIC cluster.cc data.cc stored_files.cc targets.cc)
target_include_directories(sparsel1_fuzz_targets PUBLIC ..)
target_compile_definitions(sparsel1_fuzz_targets PRIVATE ${test_definitions})
target_compile_options(sparsel1_fuzz_targets PRIVATE -O0)
target_link_libraries(sparsel1_fuzz_targets PUBLIC sparsel1::core PRIVATE sparsel1_internals)

# Only the preset "fuzz" can link it.
if(SPARSEL1_GUI)
  add_executable(sparsel1_fuzz EXCLUDE_FROM_ALL main.cc project.cc)
  target_link_libraries(sparsel1_fuzz PRIVATE
    sparsel1_fuzz_targets sparsel1_gui_state sparsel1_internals -fsanitize=fuzzer)
endif()
