# Generates build/bindings/LANGUAGE: the private layer, the typed options, and the native library.
find_package(SWIG 4.1 REQUIRED)

add_executable(write_typed_options write_typed_options.cc)
target_link_libraries(write_typed_options PRIVATE sparsel1::core)
set_target_properties(write_typed_options PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)

function(add_binding language subfolder)
  set(folder ${PROJECT_BINARY_DIR}/bindings/${language})
  set(sources ${folder}/sources/${subfolder})
  set(include_dir ${PROJECT_SOURCE_DIR}/capi/include)
  add_custom_command(OUTPUT ${language}_wrapper.cc
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}/sources
    COMMAND ${CMAKE_COMMAND} -E make_directory ${sources}/internal
    COMMAND ${SWIG_EXECUTABLE} -Werror -c++ -${language} ${ARGN} -I${include_dir}
      -outdir ${sources}/internal -o ${language}_wrapper.cc ${CMAKE_CURRENT_SOURCE_DIR}/sparsel1.i
    COMMAND write_typed_options ${language} ${sources}
    DEPENDS sparsel1.i ${language}.i ${include_dir}/sparsel1.h write_typed_options)
  add_library(sparsel1_${language} MODULE EXCLUDE_FROM_ALL ${language}_wrapper.cc)
  target_include_directories(sparsel1_${language} PRIVATE .)
  target_link_libraries(sparsel1_${language} PRIVATE sparsel1_capi)
  target_link_options(sparsel1_${language} PRIVATE LINKER:--strip-all)
  set_target_properties(sparsel1_${language} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder}/native)
  sparsel1_export_only(sparsel1_${language} ${CMAKE_CURRENT_SOURCE_DIR}/wrappers.map)
endfunction()

add_binding(csharp . -namespace Sparsel1 -dllimport sparsel1_csharp
  -DSWIG_CSHARP_NO_EXCEPTION_HELPER -DSWIG_CSHARP_NO_STRING_HELPER)

find_package(JNI QUIET OPTIONAL_COMPONENTS JVM)
if(JNI_FOUND)
  add_binding(java org/sparsel1 -package org.sparsel1.internal)
  target_link_libraries(sparsel1_java PRIVATE JNI::JNI)
endif()
