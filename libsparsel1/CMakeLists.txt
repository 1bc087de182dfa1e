# Every dependency is headers alone or linked in, so the library needs only glibc.
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(utf8cpp REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_writer.hpp REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY NAMES libcsv.a csv REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# What the library's own sources and its tests compile against.
add_library(sparsel1_internals INTERFACE)
target_include_directories(sparsel1_internals INTERFACE include src)
target_include_directories(sparsel1_internals SYSTEM INTERFACE
  ${CSV_INCLUDE_DIR} ${HIGHWAY_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(sparsel1_internals INTERFACE
  Boost::headers Eigen3::Eigen FastFloat::fast_float nlohmann_json::nlohmann_json tsl::robin_map utf8cpp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cc)
list(FILTER sources EXCLUDE REGEX "/simd/kernels.cc$")
add_library(sparsel1_core STATIC ${sources})
add_library(sparsel1::core ALIAS sparsel1_core)
target_include_directories(sparsel1_core PUBLIC include)
target_compile_features(sparsel1_core PUBLIC cxx_std_23)
sparsel1_precompile_headers(sparsel1_core <Eigen/Core> <tsl/robin_map.h>)
# These let loops be vectorised, and keep their results the same for every instruction set.
target_compile_options(sparsel1_core PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=off)
target_link_libraries(sparsel1_core PRIVATE sparsel1_internals Threads::Threads ${CSV_LIBRARY})

# One copy of the vector code per instruction set; simd/dispatch.cc picks one at run time.
# It is optimised in every kind of build, so that no shared inline function keeps wide instructions.
function(add_kernels name)
  add_library(sparsel1_${name} OBJECT src/simd/kernels.cc)
  target_link_libraries(sparsel1_${name} PRIVATE sparsel1_internals)
  target_compile_definitions(sparsel1_${name} PRIVATE
    Eigen=Eigen_${name} SPARSEL1_KERNELS=kernels_${name} SPARSEL1_KERNELS_NAME="${name}")
  target_compile_options(sparsel1_${name} PRIVATE -O3 -fno-sanitize=all ${ARGN})
  target_sources(sparsel1_core PRIVATE $<TARGET_OBJECTS:sparsel1_${name}>)
endfunction()

add_kernels(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(avx2 -march=x86-64-v3 -maes -mpclmul)
  add_kernels(avx512 -march=x86-64-v4 -maes -mpclmul)
endif()
