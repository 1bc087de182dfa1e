# Selects how binaries link the C++ runtime. Code from GCC 16 needs symbols that the libstdc++ of
# most systems lacks, and a host process (JVM, .NET, Qt) may have loaded that older copy already.
option(SPARSEL1_STATIC_RUNTIME "Link a private copy of libstdc++ into each binary" ON)

if(SPARSEL1_STATIC_RUNTIME)
  # --exclude-libs keeps the copy out of the dynamic symbol table, so neither copy binds to the other.
  add_link_options(-static-libstdc++ LINKER:--exclude-libs,libstdc++.a LINKER:--gc-sections)
  # GCC refers to this symbol weakly, which would leave it for the host's copy to resolve.
  add_link_options(LINKER:--undefined=__cxa_pure_virtual)
  # Exceptions can unwind through Qt's frames, so a target that links Qt shares Qt's libgcc_s.
  add_link_options($<$<NOT:$<BOOL:$<TARGET_PROPERTY:SPARSEL1_USES_QT>>>:-static-libgcc>)
else()
  # The compiler's libstdc++ and sanitizer runtimes may be outside the loader's search path.
  separate_arguments(compiler_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${compiler_flags} -print-file-name=libstdc++.so
    OUTPUT_VARIABLE runtime_library OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${runtime_library} runtime_library)
  cmake_path(GET runtime_library PARENT_PATH CMAKE_BUILD_RPATH)
endif()
