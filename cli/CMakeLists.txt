find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(sparsel1 ${sources})
target_compile_definitions(sparsel1 PRIVATE SPARSEL1_VERSION="${PROJECT_VERSION}")
target_link_libraries(sparsel1 PRIVATE
  sparsel1_unpack CLI11::CLI11 nlohmann_json::nlohmann_json)
# The core does the work, so more optimisation here would only add compile time.
target_compile_options(sparsel1 PRIVATE -O1)
sparsel1_precompile_headers(sparsel1 <nlohmann/json.hpp>)
install(TARGETS sparsel1)
